// SPDX-License-Identifier: MIT
#include "common/Error.h"

namespace tablewright {

std::string Origin::text() const
{
    return line > 0 ? file + ':' + std::to_string(line) : file;
}

Error::Error(const std::string& cause) : std::runtime_error(cause) {}

Error::Error(Origin origin, const std::string& cause)
    : std::runtime_error(origin.file.empty() ? cause : origin.text() + ": " + cause), m_origin(std::move(origin))
{
}

} // namespace tablewright
