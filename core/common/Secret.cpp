// SPDX-License-Identifier: MIT
#include "common/Secret.h"

namespace tablewright {

std::string Masker::show(const Value& value)
{
    if (!value.isSecret() || value.empty()) {
        return value.reveal();
    }
    const std::size_t index = m_labels.try_emplace(value.reveal(), m_labels.size()).first->second;
    if (m_reveal) {
        return value.reveal();
    }
    constexpr std::size_t alphabet = 26;
    std::string letters;
    for (std::size_t rest = index + 1; rest > 0; rest = (rest - 1) / alphabet) {
        letters.insert(letters.begin(), static_cast<char>('A' + (rest - 1) % alphabet));
    }
    return "secret " + letters;
}

} // namespace tablewright
