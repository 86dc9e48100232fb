// SPDX-License-Identifier: MIT
#pragma once

#include <stdexcept>
#include <string>

namespace tablewright {

/// Where something was written. A line of 0 means the file as a whole, or a source that has no lines.
struct Origin {
    std::string file;
    int line = 0;
    int column = 0; ///< In characters, from 1; known only in source code.

    /// "prod.json:9", or "prod.json" without a line.
    std::string text() const;
    bool operator==(const Origin&) const = default;
};

/// Something could not be done. The message is for the user, names the place and the cause, and holds no secret.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& cause);
    Error(Origin origin, const std::string& cause);

    const Origin& origin() const { return m_origin; }

private:
    Origin m_origin;
};

} // namespace tablewright
