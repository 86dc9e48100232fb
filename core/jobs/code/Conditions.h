// SPDX-License-Identifier: MIT
#pragma once

#include <cstdint>
#include <unordered_map>
#include <utility>
#include <vector>

namespace tablewright::code {

/// When something holds, as a formula over tests whose outcome is not known. Equal formulas are equal numbers.
/// The lowest bit negates, and the others number a decision.
enum class Condition : std::uint32_t { Never, Always };

/// Makes and combines Conditions, as a reduced ordered binary decision diagram. Where a formula would grow large, a
/// part of it is replaced by a new test. That forgets how some conditions are related, and never makes up a relation.
class Conditions {
public:
    /// A new test, independent of all others.
    Condition fresh() { return node(++m_tests, Condition::Never, Condition::Always); }
    static Condition negation(Condition a) { return static_cast<Condition>(static_cast<std::uint32_t>(a) ^ 1U); }
    // Each throws an Error once the formulas outgrow a limit.
    Condition both(Condition a, Condition b);
    Condition either(Condition a, Condition b) { return negation(both(negation(a), negation(b))); }
    Condition without(Condition a, Condition b) { return both(a, negation(b)); }
    bool implies(Condition a, Condition b) { return conjunction(a, negation(b)) == Condition::Never; }
    /// How many pairs of decisions have been combined since it was last asked.
    std::size_t takeWork() { return std::exchange(m_work, 0); }

private:
    struct Decision {
        std::uint32_t test = 0;          ///< The newest is decided first, which makes adding one cheap.
        Condition no = Condition::Never; ///< Never negated, so that a formula has only one form.
        Condition yes = Condition::Never;
        std::uint32_t size = 0; ///< How many decisions it is made of; 0 until it is asked for.
        std::uint32_t visit = 0;
    };
    struct Conjunction {
        Condition a = Condition::Never;
        Condition b = Condition::Never;
        Condition result = Condition::Never;
    };

    Condition node(std::uint32_t test, Condition no, Condition yes);
    std::uint32_t& placeOf(const Decision& decision);
    void grow();
    Condition outcome(Condition condition, std::uint32_t test, bool holds);
    Conjunction& memoOf(Condition a, Condition b);
    Condition conjunction(Condition a, Condition b);
    std::uint32_t sizeOf(Condition condition);
    std::uint32_t countUnvisited(Condition condition);
    Decision& at(Condition condition) { return m_decisions[static_cast<std::size_t>(condition) / 2]; }

    // Nearly all of an evaluation's look-ups are in these two tables, so they are flat. Each size is a power of two.
    std::vector<std::uint32_t> m_numbers = std::vector<std::uint32_t>(256); ///< Of the decisions, by their hashes.
    std::vector<Conjunction> m_memos = std::vector<Conjunction>(256);       ///< A newer one displaces an older.
    std::vector<Decision> m_decisions{1};
    std::unordered_map<Condition, Condition> m_standIns;
    std::size_t m_work = 0;
    std::uint32_t m_visit = 0;
    std::uint32_t m_tests = 0;
    int m_depth = 0;
};

} // namespace tablewright::code
