// SPDX-License-Identifier: MIT
#include "jobs/code/Conditions.h"

#include "common/Error.h"

#include <algorithm>
#include <utility>

namespace tablewright::code {
namespace {

constexpr std::uint32_t largestFormula = 40;
constexpr std::size_t mostDecisions = 1'000'000;
constexpr std::size_t mostWorkAtOnce = 4'000'000;
constexpr int deepestFormula = 5'000;

[[noreturn]] void failTooBranched()
{
    throw Error("its conditions combine in more ways than can be followed");
}

bool isNegated(Condition condition)
{
    return static_cast<std::uint32_t>(condition) % 2 == 1;
}

std::size_t hashOf(Condition a, Condition b, std::uint32_t test = 0)
{
    constexpr std::uint64_t scatter = 0x9E3779B97F4A7C15U;
    const auto mixed = [](std::uint64_t hash, auto part) {
        return (hash + static_cast<std::uint64_t>(part)) * scatter;
    };
    return mixed(mixed(mixed(0, a), b), test) >> 32;
}

} // namespace

/// Where its number is kept, which is 0 for a decision that is new.
std::uint32_t& Conditions::placeOf(const Decision& decision)
{
    for (std::size_t hash = hashOf(decision.no, decision.yes, decision.test);; ++hash) {
        std::uint32_t& number = m_numbers[hash & (m_numbers.size() - 1)];
        const Decision& known = m_decisions[number];
        if (number == 0 || (known.test == decision.test && known.no == decision.no && known.yes == decision.yes)) {
            return number;
        }
    }
}

void Conditions::grow()
{
    if (m_decisions.size() > mostDecisions) {
        failTooBranched();
    }
    m_numbers.assign(2 * m_numbers.size(), 0);
    for (std::uint32_t number = 1; number < m_decisions.size(); ++number) {
        placeOf(m_decisions[number]) = number;
    }
    for (const Conjunction& memo : std::exchange(m_memos, std::vector<Conjunction>(m_numbers.size()))) {
        memoOf(memo.a, memo.b) = memo;
    }
}

Condition Conditions::node(std::uint32_t test, Condition no, Condition yes)
{
    if (no == yes) {
        return no;
    }
    if (isNegated(no)) {
        return negation(node(test, negation(no), negation(yes)));
    }
    if (2 * m_decisions.size() > m_numbers.size()) {
        grow();
    }
    std::uint32_t& number = placeOf({test, no, yes});
    if (number == 0) {
        number = static_cast<std::uint32_t>(m_decisions.size());
        m_decisions.push_back({test, no, yes});
    }
    return static_cast<Condition>(2 * number);
}

/// What is left of a formula once the test is decided. The formula has no newer one.
Condition Conditions::outcome(Condition condition, std::uint32_t test, bool holds)
{
    const Decision& decision = at(condition);
    if (decision.test != test) {
        return condition;
    }
    const Condition rest = holds ? decision.yes : decision.no;
    return isNegated(condition) ? negation(rest) : rest;
}

Conditions::Conjunction& Conditions::memoOf(Condition a, Condition b)
{
    return m_memos[hashOf(a, b) & (m_memos.size() - 1)];
}

Condition Conditions::conjunction(Condition a, Condition b)
{
    if (a > b) {
        std::swap(a, b);
    }
    if (a == Condition::Never || a == negation(b)) {
        return Condition::Never;
    }
    if (a == Condition::Always || a == b) {
        return b;
    }
    if (const Conjunction& memo = memoOf(a, b); memo.a == a && memo.b == b) {
        return memo.result;
    }
    if (++m_work > mostWorkAtOnce || ++m_depth > deepestFormula) {
        failTooBranched();
    }
    const std::uint32_t test = std::max(at(a).test, at(b).test);
    const Condition no = conjunction(outcome(a, test, false), outcome(b, test, false));
    const Condition yes = conjunction(outcome(a, test, true), outcome(b, test, true));
    --m_depth;
    const Condition result = node(test, no, yes);
    memoOf(a, b) = {a, b, result};
    return result;
}

std::uint32_t Conditions::countUnvisited(Condition condition)
{
    if (condition <= Condition::Always || std::exchange(at(condition).visit, m_visit) == m_visit) {
        return 0;
    }
    return 1 + countUnvisited(at(condition).no) + countUnvisited(at(condition).yes);
}

std::uint32_t Conditions::sizeOf(Condition condition)
{
    if (at(condition).size == 0) {
        ++m_visit;
        at(condition).size = countUnvisited(condition);
    }
    return at(condition).size;
}

Condition Conditions::both(Condition a, Condition b)
{
    const Condition exact = conjunction(a, b);
    if (exact == a || exact == b || sizeOf(exact) <= largestFormula ||
        sizeOf(exact) <= std::max(sizeOf(a), sizeOf(b))) {
        return exact;
    }
    if (sizeOf(a) < sizeOf(b)) {
        std::swap(a, b);
    }
    const auto standInFor = [this](Condition formula) {
        if (!m_standIns.contains(formula)) {
            m_standIns[formula] = fresh();
            m_standIns[negation(formula)] = negation(m_standIns[formula]);
        }
        return m_standIns[formula];
    };
    return conjunction(sizeOf(a) < 2 * largestFormula ? a : standInFor(a),
                       sizeOf(b) == 1 && sizeOf(exact) <= sizeOf(a) + 1 ? b : standInFor(b));
}

} // namespace tablewright::code
