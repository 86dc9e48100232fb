// SPDX-License-Identifier: MIT
#include "jobs/code/Conditions.h"

#include "common/Error.h"

#include <algorithm>

namespace tablewright::code {
namespace {

constexpr std::size_t mostDecisions = 1'000'000;
constexpr int deepestFormula = 5'000;

[[noreturn]] void failTooBranched()
{
    throw Error("its conditions combine in more ways than can be followed");
}

std::uint64_t pairOf(Condition a, Condition b)
{
    return static_cast<std::uint64_t>(a) << 32 | static_cast<std::uint64_t>(b);
}

} // namespace

std::size_t Conditions::Hash::operator()(const Decision& decision) const
{
    return pairOf(decision.no, decision.yes) * 0x9E3779B97F4A7C15U + decision.test;
}

Condition Conditions::node(std::uint32_t test, Condition no, Condition yes)
{
    if (no == yes) {
        return no;
    }
    const auto [found, isNew] = m_known.try_emplace({test, no, yes}, static_cast<Condition>(m_decisions.size()));
    if (isNew) {
        m_decisions.push_back(found->first);
    }
    return found->second;
}

Condition Conditions::both(Condition a, Condition b)
{
    if (a > b) {
        std::swap(a, b);
    }
    if (a <= Condition::Always || a == b) {
        return a == Condition::Never ? a : b;
    }
    if (const auto found = m_conjunctions.find(pairOf(a, b)); found != m_conjunctions.end()) {
        return found->second;
    }
    if (m_conjunctions.size() > mostDecisions || ++m_depth > deepestFormula) {
        failTooBranched();
    }
    const Decision left = at(a);
    const Decision right = at(b);
    const std::uint32_t test = std::max(left.test, right.test);
    const Condition no = both(left.test == test ? left.no : a, right.test == test ? right.no : b);
    const Condition yes = both(left.test == test ? left.yes : a, right.test == test ? right.yes : b);
    --m_depth;
    return m_conjunctions[pairOf(a, b)] = node(test, no, yes);
}

Condition Conditions::negation(Condition a)
{
    if (a <= Condition::Always) {
        return a == Condition::Never ? Condition::Always : Condition::Never;
    }
    const Decision decision = at(a);
    if (decision.negation != Condition::Never) {
        return decision.negation;
    }
    if (++m_depth > deepestFormula) {
        failTooBranched();
    }
    const Condition no = negation(decision.no);
    const Condition result = node(decision.test, no, negation(decision.yes));
    --m_depth;
    at(result).negation = a;
    return at(a).negation = result;
}

} // namespace tablewright::code
