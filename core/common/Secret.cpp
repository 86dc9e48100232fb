// SPDX-License-Identifier: MIT
#include "common/Secret.h"

namespace tablewright {
namespace {

std::string textOrExpression(const Value& value)
{
    return value.isKnown() ? value.reveal() : value.reveal().substr(2, value.reveal().size() - 3);
}

} // namespace

Value Value::atRunTime(const std::string& expression, bool secret)
{
    Value value("${" + expression + '}', secret);
    value.m_known = false;
    return value;
}

std::string Masker::show(const Value& value)
{
    if (!m_reveal) {
        return label(value);
    }
    if (value.isSecret() && !value.empty()) {
        enrol(value); // So that labels do not depend on whether secrets were revealed.
    }
    return textOrExpression(value);
}

std::string Masker::label(const Value& value)
{
    if (!value.isSecret() || value.empty()) {
        return textOrExpression(value);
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
