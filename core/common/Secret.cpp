// SPDX-License-Identifier: MIT
#include "common/Secret.h"

namespace tablewright {

std::string Masker::show(const Value& value)
{
    if (!m_reveal) {
        return label(value);
    }
    if (value.isSecret() && !value.empty()) {
        enrol(value); // So that labels do not depend on whether secrets were revealed.
    }
    return value.reveal();
}

std::string Masker::label(const Value& value)
{
    if (!value.isSecret() || value.empty()) {
        return value.reveal();
    }
    constexpr std::size_t alphabet = 26;
    std::string letters;
    for (std::size_t rest = enrol(value) + 1; rest > 0; rest = (rest - 1) / alphabet) {
        letters.insert(letters.begin(), static_cast<char>('A' + (rest - 1) % alphabet));
    }
    return "secret " + letters;
}

std::size_t Masker::enrol(const Value& secret)
{
    return m_labels.try_emplace(secret.reveal(), m_labels.size()).first->second;
}

} // namespace tablewright
