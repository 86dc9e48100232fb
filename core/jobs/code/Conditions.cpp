// SPDX-License-Identifier: MIT
#include "jobs/code/Conditions.h"

#include "common/Error.h"

#include <algorithm>
#include <utility>

namespace tablewright::code {
namespace {

constexpr std::uint32_t largestFormula = 40;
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

Condition Conditions::conjunction(Condition a, Condition b)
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
    ++m_work;
    const Decision left = at(a);
    const Decision right = at(b);
    const std::uint32_t test = std::max(left.test, right.test);
    const Condition no = conjunction(left.test == test ? left.no : a, right.test == test ? right.no : b);
    const Condition yes = conjunction(left.test == test ? left.yes : a, right.test == test ? right.yes : b);
    --m_depth;
    return m_conjunctions[pairOf(a, b)] = node(test, no, yes);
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
    if (sizeOf(exact) <= largestFormula || sizeOf(exact) <= std::max(sizeOf(a), sizeOf(b))) {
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
