// SPDX-License-Identifier: MIT
#pragma once

#include "scenario/Suite.h"

#include <map>
#include <set>

namespace tablewright {

enum class ShotLayout {
    Flat,   ///< NAME, or SCENARIO.NAME for all once two scenarios share a name. Scenarios in subfolders get folders.
    Folders ///< SCENARIO/NAME, which depends on no other scenario.
};

/// What the shots of a suite are called, as paths from a folder and without an extension.
class ShotNames {
public:
    ShotNames(const std::vector<SuiteMember>& suite, ShotLayout layout);

    std::string of(const SuiteMember& member, const std::string& shot) const;

private:
    ShotLayout m_layout;
    bool m_clash = false;
};

/// The shots that a baseline folder holds. A baseline is found under any name that a layout gives it, so that a new
/// scenario or a change of layout loses none.
class Baselines {
public:
    /// The suite has been played.
    Baselines(std::string folder, const std::vector<SuiteMember>& suite);

    /// Folders, where the baseline already has a folder for a scenario at the top of the suite.
    ShotLayout layout() const { return m_layout; }
    /// The name under which a shot's baseline is kept; empty without one.
    std::string find(const SuiteMember& member, const std::string& shot) const;
    /// Those that no scenario takes.
    std::vector<std::string> orphans() const;

private:
    void assign(const SuiteMember& member, const std::string& shot, const std::string& name);
    bool showsTheSameText(const SuiteMember& member, const std::string& shot) const;

    std::string m_folder;
    ShotLayout m_layout = ShotLayout::Flat;
    std::set<std::string> m_unassigned;
    std::map<std::pair<std::string, std::string>, std::string> m_assigned; ///< By scenario and shot.
};

/// Whether a file holds a shot's visible text, as NAME.json does.
bool isShotState(const std::string& file);

} // namespace tablewright
