// SPDX-License-Identifier: MIT
#include "estate/Estate.h"

#include "catalog/Secrecy.h"
#include "clients/Matrix.h"
#include "common/Uri.h"
#include "estate/DescribedTable.h"
#include "resolve/EngineChoice.h"
#include "rules/EstateRules.h"
#include "storage/Worker.h"
#include "workspace/Open.h"
#include "workspace/WorkspaceFolder.h"

#include <algorithm>
#include <array>
#include <utility>

namespace tablewright {
namespace {

class EstateReader {
public:
    EstateReader(const OpenPlan& plan, const EstateVisitor& visitor)
        : m_plan(plan), m_address(plan.workspace.address), m_visitor(visitor)
    {
        m_location = rootLocation(*plan.workspace.all);
        m_estate.location = redact(m_location);
        m_estate.bound = plan.contacts.empty() ? boundOf(m_address) : Tasks::Bound::Network;
    }

    Estate read(Progress& progress)
    {
        requireConsent(m_plan);
        try {
            Tasks tasks(m_estate.bound, progress);
            if (m_plan.workspace.all->inWorkspaces) {
                readWorkspaces(tasks, progress);
            } else {
                m_address.inNamespace ? readNamespace(tasks, progress) : readRoot(tasks);
            }
            // One file that crashes the worker takes with it whatever else was under way.
            for (const auto& again : std::exchange(m_interrupted, {})) {
                Progress own(&progress);
                again(own);
            }
        } catch (const Cancelled&) {
            m_estate.complete = false;
        }
        if (m_estate.tables.empty() && m_estate.complete) {
            refuseEmptyRoot(progress);
        }
        std::ranges::sort(m_estate.tables, {}, &EstateTable::name);
        return std::move(m_estate);
    }

private:
    /// Opens a table, and says what only opening it tells.
    using Reading = std::function<std::shared_ptr<const TableSource>(EstateTable&, Progress&)>;

    [[noreturn]] void refuseEmptyRoot(const Progress& progress) const
    {
        const Origin root{redact(m_address.inNamespace ? m_location : m_address.table)};
        if (m_plan.workspace.all->inWorkspaces) {
            throw Error(root, "holds no workspace of one table; the name of such a file ends in .tablewright.json");
        }
        if (!isRemote(m_address) && !findWorkspaces(m_address.table, progress).empty()) {
            throw OnlyWorkspaces(root, "holds no Lance or Delta table; --workspaces takes the workspaces in it");
        }
        throw NoTable(root, "holds no Lance or Delta table");
    }

    void readRoot(Tasks& tasks)
    {
        findTables(openRoot(m_plan), tasks, [this](const FoundTable& found, Progress& progress) {
            const std::string folder = found.name == "." ? "" : found.name;
            const EstateTable table{.name = found.name,
                                    .location = locationWithin(m_location, folder),
                                    .address = {.table = locationWithin(m_address.table, folder)},
                                    .open = found.open};
            const Reading asFound = [&](EstateTable& /*table*/, Progress& /*progress*/) {
                if (found.failure) {
                    std::rethrow_exception(found.failure);
                }
                return found.source;
            };
            take(
                table, asFound, [](EstateTable& again, Progress& later) { return again.open(later); }, progress);
        });
    }

    void readNamespace(Tasks& tasks, Progress& progress)
    {
        const std::string& only = m_address.inNamespace->tableId;
        const auto shared = std::make_shared<const OpenPlan>(m_plan);
        const auto workspaceOf = [shared](const TableAddress& address, Progress& own) {
            OpenPlan plan = *shared;
            plan.workspace.all.reset();
            plan.workspace.address = address;
            plan.workspace.inputs.propertyEdits.clear();
            plan.workspace.inputs.location.clear();
            return openWorkspace(plan, own);
        };
        const Reading describe = [workspaceOf](EstateTable& table, Progress& own) {
            const Workspace workspace = workspaceOf(table.address, own);
            table.location = workspace.inputs.location;
            for (const Layer& layer : workspace.inputs.layers) {
                table.vended = layer.vended && layer.path.empty() ? layer : table.vended;
            }
            return workspace.source;
        };
        for (const std::string& id :
             only.empty() ? listNamespaceTables(*m_address.inNamespace, m_plan.policy, progress) : std::vector{only}) {
            EstateTable table{.name = id, .address = {.inNamespace = m_address.inNamespace}};
            table.address.inNamespace->tableId = id;
            table.open = [workspaceOf, address = table.address](Progress& own) {
                return workspaceOf(address, own).source;
            };
            tasks.add([this, table, describe](Progress& own) { take(table, describe, describe, own); });
        }
        tasks.finish();
    }

    void readWorkspaces(Tasks& tasks, const Progress& progress)
    {
        const auto folder = std::make_shared<const OpenPlan>(m_plan);
        for (const FoundWorkspace& found : findWorkspaces(m_address.table, progress)) {
            const auto workspaceOf = [folder, path = found.path](Progress& own) {
                return openWorkspace(planOneOf(*folder, path), own);
            };
            const Reading reading = [workspaceOf](EstateTable& table, Progress& own) {
                Workspace workspace = workspaceOf(own);
                auto source = sourceOf(workspace);
                workspace.source.reset();
                table.location = workspace.inputs.location;
                table.address = workspace.address;
                table.writers = workspace.inputs.writers;
                table.workspace = std::make_shared<const Workspace>(std::move(workspace));
                return source;
            };
            const EstateTable table{.name = found.name,
                                    .open = [workspaceOf](Progress& own) { return sourceOf(workspaceOf(own)); },
                                    .workspace = std::make_shared<const Workspace>(Workspace{found.path})};
            tasks.add([this, table, reading](Progress& own) { take(table, reading, reading, own); });
        }
        tasks.finish();
    }

    /// Where the worker fails, `again` is tried once, later and alone.
    void take(const EstateTable& blank, const Reading& reading, const Reading& again, Progress& progress)
    {
        auto table = std::make_shared<EstateTable>(blank);
        try {
            const std::shared_ptr<const TableSource> source = reading(*table, progress);
            table->table = source->table();
            if (!m_plan.workspace.inputs.propertyEdits.empty()) {
                table->writers = recentWriters(*source, progress);
            }
            if (m_visitor.study) {
                m_visitor.study(*table, *source, progress);
            }
        } catch (const Cancelled&) {
            throw;
        } catch (const Error& error) {
            if (again && dynamic_cast<const WorkerFailed*>(&error) != nullptr) {
                const std::lock_guard lock(m_mutex);
                m_interrupted.emplace_back([this, blank, again](Progress& later) { take(blank, again, {}, later); });
                return;
            }
            table->table.reset();
            table->error = redact(error.what());
        }
        if (m_visitor.arrived) {
            m_visitor.arrived(table);
        }
        const std::lock_guard lock(m_mutex);
        m_estate.tables.push_back(std::move(table));
    }

    const OpenPlan& m_plan;
    const TableAddress& m_address;
    const EstateVisitor& m_visitor;
    /// These keep the process alive from one table to the next.
    std::array<Worker, 2> m_workers{Worker(Worker::Identity::Hidden), Worker(Worker::Identity::Shared)};
    std::string m_location;
    std::mutex m_mutex;
    Estate m_estate;
    std::vector<std::function<void(Progress&)>> m_interrupted;
};

Inputs inputsOfWorkspace(const EstateTable& table, const Inputs& shared)
{
    Inputs inputs = table.workspace->inputs;
    inputs.writers = table.writers;
    inputs.sharedFiles = table.sharedFiles;
    // Its options are written for its own library, so another would only find keys that it does not read.
    if (shared.engineReason.empty() && shared.engine.id() == inputs.engine.id()) {
        chooseEngine(inputs, shared.engine);
    }
    for (const auto& [key, value] : shared.requirements) {
        inputs.requirements[key] = value;
    }
    for (const auto& [key, value] : shared.propertyEdits) {
        if (appliesTo(inputs.table->format, key)) {
            inputs.propertyEdits[key] = value;
        }
    }
    return inputs;
}

} // namespace

TableHomes::TableHomes(const EstateTables& tables)
{
    m_places.reserve(tables.size());
    for (const auto& table : tables) {
        m_byText.emplace(m_places.emplace_back(decodedLocation(table->location)).text(), m_byText.size());
    }
}

std::optional<std::size_t> TableHomes::holding(const Place& place) const
{
    for (std::string text = place.text(); text.find('/') != std::string::npos; text.resize(text.rfind('/'))) {
        const auto [first, end] = m_byText.equal_range(text);
        for (auto home = first; home != end; ++home) {
            if (m_places[home->second].contains(place)) {
                return home->second;
            }
        }
    }
    return std::nullopt;
}

Tasks::Bound boundOf(const TableAddress& root)
{
    static_assert(Tasks::networkThreads == wire::parallelRequests,
                  "one thread for each request that the worker serves");
    return isRemote(root) ? Tasks::Bound::Network : Tasks::Bound::Processor;
}

Estate readEstate(const OpenPlan& plan, const EstateVisitor& visitor, Progress& progress)
{
    return EstateReader(plan, visitor).read(progress);
}

Inputs inputsOf(const EstateTable& table, const Inputs& shared)
{
    if (table.workspace) {
        return inputsOfWorkspace(table, shared);
    }
    const Format format = table.table->format;
    Inputs inputs = shared;
    inputs.table = table.table;
    inputs.location = table.location;
    inputs.writers = table.writers;
    inputs.sharedFiles = table.sharedFiles;
    if (!shared.engineReason.empty()) {
        chooseEngine(inputs, std::nullopt);
    } else if (!shared.engine.takes(format)) {
        chooseEngine(inputs, std::nullopt);
        inputs.engineOfOthers = shared.engine;
    }
    std::erase_if(inputs.propertyEdits, [&](const auto& edit) { return !appliesTo(format, edit.first); });
    if (table.vended) {
        inputs.layers.insert(std::ranges::find_if(inputs.layers, isFlagLayer), *table.vended);
    }
    return inputs;
}

} // namespace tablewright
