// SPDX-License-Identifier: MIT
#include "estate/FindTables.h"

#include "common/Uri.h"
#include "estate/Place.h"

#include <algorithm>
#include <set>
#include <utility>

namespace tablewright {
namespace {

/// For a folder in which no version was found. "_versions" alone is too common a name to mean Lance.
bool isRemainsOfTable(std::string_view name, const std::vector<Subfolder>& inside)
{
    const auto has = [&](std::string_view folder) { return std::ranges::count(inside, folder, &Subfolder::name) > 0; };
    return has("_delta_log") || (has("_versions") && (has("_transactions") || name.ends_with(".lance")));
}

class Search {
public:
    using Visitor = std::function<void(const FoundTable&, Progress&)>;

    Search(std::shared_ptr<Store> root, Tasks& tasks, const Visitor& visit)
        : m_root(std::move(root)), m_tasks(tasks), m_visit(visit)
    {
    }

    void run()
    {
        enqueue("");
        m_tasks.finish();
        // Links wait for the real folders and go in order, so that a table's name does not depend on timing.
        std::vector<Place> searched;
        while (!m_links.empty()) {
            if (searched.empty()) {
                searched.emplace_back(m_root->location());
            }
            const auto links = std::exchange(m_links, {});
            for (const auto& [target, path] : links) {
                const Place place(target);
                const auto overlaps = [&](const Place& other) {
                    return other.contains(place) || place.contains(other);
                };
                if (std::ranges::none_of(searched, overlaps)) {
                    searched.push_back(place);
                    enqueue(path);
                }
            }
            m_tasks.finish();
        }
    }

private:
    void enqueue(const std::string& path)
    {
        // Going deep first shows the first tables sooner.
        m_tasks.add([this, path](Progress& progress) { examine(path, progress); },
                    static_cast<int>(std::ranges::count(path, '/')));
    }

    void examine(const std::string& path, Progress& progress)
    {
        const auto storeAt = [root = m_root, path] { return path.empty() ? root : root->within(path); };
        FoundTable found{.name = path.empty() ? "." : path,
                         .open = [storeAt](Progress& later) { return openTable(storeAt(), {}, later); }};
        const std::shared_ptr<Store> store = storeAt();
        try {
            found.source = findTable(store, {}, progress);
            if (!found.source) {
                const std::vector<Subfolder> inside = store->subfolders(progress);
                if (!isRemainsOfTable(store->location(), inside)) {
                    descend(path, inside);
                    return;
                }
                found.source = found.open(progress);
            }
        } catch (const Cancelled&) {
            throw;
        } catch (const Damaged&) {
            found.failure = std::current_exception();
        } catch (const Error&) {
            if (path.empty()) {
                throw;
            }
            found.failure = std::current_exception();
        }
        m_visit(found, progress);
    }

    void descend(const std::string& path, const std::vector<Subfolder>& inside)
    {
        for (const Subfolder& folder : inside) {
            if (folder.linkTarget.empty()) {
                enqueue(joinPath(path, folder.name));
            } else {
                const std::lock_guard lock(m_mutex);
                m_links.emplace(folder.linkTarget, joinPath(path, folder.name));
            }
        }
    }

    std::shared_ptr<Store> m_root;
    Tasks& m_tasks;
    const Visitor& m_visit;
    std::mutex m_mutex;
    std::set<std::pair<std::string, std::string>> m_links; ///< Each one's target, and its own path.
};

} // namespace

void findTables(const std::shared_ptr<Store>& root, Tasks& tasks,
                const std::function<void(const FoundTable&, Progress&)>& visit)
{
    Search(root, tasks, visit).run();
}

} // namespace tablewright
