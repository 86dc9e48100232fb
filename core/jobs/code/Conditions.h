// SPDX-License-Identifier: MIT
#pragma once

#include <cstdint>
#include <memory_resource>
#include <unordered_map>
#include <utility>
#include <vector>

namespace tablewright::code {

/// When something holds, as a formula over tests whose outcome is not known. Equal formulas are equal numbers.
enum class Condition : std::uint32_t { Never, Always };

/// Makes and combines Conditions, as a reduced ordered binary decision diagram. Where a formula would grow large, a
/// part of it is replaced by a new test. That forgets how some conditions are related, and never makes up a relation.
class Conditions {
public:
    /// A new test, independent of all others.
    Condition fresh() { return node(++m_tests, Condition::Never, Condition::Always); }
    // Each throws an Error once the formulas outgrow a limit.
    Condition both(Condition a, Condition b);
    Condition negation(Condition a);
    Condition either(Condition a, Condition b) { return negation(both(negation(a), negation(b))); }
    Condition without(Condition a, Condition b) { return both(a, negation(b)); }
    bool implies(Condition a, Condition b) { return without(a, b) == Condition::Never; }
    /// How many pairs of decisions have been combined since it was last asked.
    std::size_t takeWork() { return std::exchange(m_work, 0); }

private:
    struct Decision {
        std::uint32_t test = 0; ///< The newest is decided first, which makes adding one cheap.
        Condition no = Condition::Never;
        Condition yes = Condition::Never;
        Condition negation = Condition::Never; ///< Never until it is asked for.
        std::uint32_t size = 0;                ///< How many decisions it is made of; 0 until it is asked for.
        std::uint32_t visit = 0;

        bool operator==(const Decision&) const = default;
    };
    struct Hash {
        std::size_t operator()(const Decision& decision) const;
    };

    Condition node(std::uint32_t test, Condition no, Condition yes);
    Condition conjunction(Condition a, Condition b);
    std::uint32_t sizeOf(Condition condition);
    std::uint32_t countUnvisited(Condition condition);
    Decision& at(Condition condition) { return m_decisions[static_cast<std::size_t>(condition)]; }

    std::vector<Decision> m_decisions{2};
    std::pmr::monotonic_buffer_resource m_memory; ///< The entries are many and small, and all go at once.
    std::pmr::unordered_map<Decision, Condition, Hash> m_known{&m_memory};
    std::pmr::unordered_map<std::uint64_t, Condition> m_conjunctions{&m_memory};
    std::unordered_map<Condition, Condition> m_standIns;
    std::size_t m_work = 0;
    std::uint32_t m_visit = 0;
    std::uint32_t m_tests = 0;
    int m_depth = 0;
};

} // namespace tablewright::code
