// SPDX-License-Identifier: MIT
#include "session/Pending.h"

#include "catalog/Secrecy.h"
#include "common/Files.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "export/FileDiff.h"
#include "widgets/Strings.h"

#include <algorithm>
#include <functional>

namespace tablewright {
namespace {

bool areUsedAlike(const Layer& a, const Layer& b)
{
    return haveOneOrigin(a, b) && a.base == b.base && a.vended == b.vended && a.enabled == b.enabled;
}

const Layer* twinAmong(const std::vector<Layer>& layers, const Layer& layer)
{
    const auto found = std::ranges::find_if(layers, [&](const Layer& other) { return haveOneOrigin(layer, other); });
    return found == layers.end() ? nullptr : &*found;
}

QStringList describeArrangement(const std::vector<Layer>& saved, const std::vector<Layer>& current)
{
    QStringList lines;
    for (const Layer& layer : current) {
        if (!twinAmong(saved, layer)) {
            lines << (layer.base
                          ? QObject::tr("%1 is added for base %2.").arg(layerName(layer), QString::number(*layer.base))
                          : QObject::tr("%1 is added.").arg(layerName(layer)));
        }
    }
    for (const Layer& layer : saved) {
        const Layer* twin = twinAmong(current, layer);
        if (!twin) {
            lines << QObject::tr("%1 is no longer used.").arg(layerName(layer));
        } else if (layer.isModified() && !twin->isModified() && !layer.path.empty()) {
            lines << QObject::tr("The edits to %1 that the workspace holds are discarded.").arg(layerName(layer));
        }
    }
    if (lines.isEmpty() && !std::ranges::equal(saved, current, areUsedAlike)) {
        lines << QObject::tr("Option files are reordered, or switched on or off.");
    }
    return lines;
}

/// A sentence for each item that has come or gone.
template <typename List, typename Name>
QStringList describeItems(const List& saved, const List& current, Name nameOf, const QString& added,
                          const QString& gone)
{
    QStringList lines;
    for (const auto& [items, others, sentence] : {std::tie(current, saved, added), std::tie(saved, current, gone)}) {
        for (const auto& item : items) {
            if (std::ranges::find(others, item) == others.end()) {
                lines << sentence.arg(shown(nameOf(item)));
            }
        }
    }
    return lines;
}

std::string nameOfWaiver(const Waiver& waiver)
{
    return waiver.rule + (waiver.key.empty() ? "" : " (" + waiver.key + ')');
}

std::string nameOfRequirement(const Properties::value_type& property)
{
    const auto& [key, value] = property;
    return classifyProperty(key, value).isSecret() ? key : key + " = " + value;
}

} // namespace

bool haveOneOrigin(const Layer& a, const Layer& b)
{
    return a.path == b.path && a.document->name() == b.document->name() &&
           a.document->selection() == b.document->selection();
}

bool hasWritableFile(const Layer& layer)
{
    return !layer.path.empty() && !isBuiltIn(layer.path);
}

std::vector<std::string> filesForNewKeys(const Inputs& inputs)
{
    std::vector<std::string> names;
    for (const Layer& layer : inputs.layers) {
        if (layer.enabled && !layer.base && !layer.path.empty() && layer.document->isEditable()) {
            names.push_back(layer.document->name());
        }
    }
    return names;
}

std::vector<std::string> filesThatDiffer(const Inputs& before, const Inputs& after)
{
    Pending edit;
    for (const Layer& layer : after.layers) {
        if (const Layer* twin = twinAmong(before.layers, layer); !twin || twin->document != layer.document) {
            edit.editedFiles.emplace_back(layer).saved = twin ? twin->document : nullptr;
        }
    }
    return edit.files();
}

QString layerName(const Layer& layer)
{
    return shown(fileName(layer.document->name()));
}

std::vector<std::string> Pending::files() const
{
    std::vector<std::string> names;
    for (const auto* layers : {&editedFiles, &withoutFile}) {
        for (const Layer& layer : *layers) {
            for (const std::string& file : editedFilesOf(layer)) {
                names.emplace_back(fileName(file));
            }
        }
    }
    return names;
}

QString Pending::fileNames() const
{
    return shown(listInWords(files()));
}

Pending pendingIn(const Session& session)
{
    Pending pending;
    if (!session.isOpen()) {
        return pending;
    }
    const Inputs& current = session.inputs();
    Inputs saved = session.saved();
    for (const Layer& layer : current.layers) {
        const Layer* twin = twinAmong(saved.layers, layer);
        const bool kept = twin && twin->document->hasSameText(*layer.document);
        if (hasWritableFile(layer) ? layer.isModified() : !kept && (layer.path.empty() || layer.isModified())) {
            (hasWritableFile(layer) ? pending.editedFiles : pending.withoutFile).push_back(layer);
            pending.closingLosesWork = pending.closingLosesWork || !kept;
        }
    }

    pending.setup = describeArrangement(saved.layers, current.layers);
    saved.layers = current.layers;
    const auto note = [&](auto Inputs::*member, bool isWork, const auto& sentences) {
        if (saved.*member != current.*member) {
            pending.setup << sentences;
            pending.closingLosesWork = pending.closingLosesWork || isWork;
            saved.*member = current.*member;
        }
    };
    if (saved.environment && current.environment && areUsedAlike(*saved.environment, *current.environment)) {
        saved.environment = current.environment;
    }
    if (saved.bindings && current.bindings && saved.bindings->path == current.bindings->path) {
        saved.bindings = current.bindings;
    }
    note(&Inputs::environment, false, QObject::tr("The job's environment is changed."));
    note(&Inputs::bindings, false, QObject::tr("The file of base_store_params is changed."));
    saved.engineReason = current.engineReason;
    note(&Inputs::engine, false, QObject::tr("Options are checked against %1.").arg(shown(current.engine.title())));
    note(&Inputs::engineOfOthers, false,
         QObject::tr("Other tables are checked against %1.")
             .arg(current.engineOfOthers ? shown(current.engineOfOthers->title()) : QObject::tr("their usual engine")));
    note(&Inputs::location, false, QObject::tr("The table's real location is changed."));
    note(&Inputs::plannedBases, true, QObject::tr("The planned bases are changed."));
    note(&Inputs::propertyEdits, true, QObject::tr("Property edits are added or taken back."));
    note(&Inputs::waivers, true,
         describeItems(saved.waivers, current.waivers, nameOfWaiver, QObject::tr("The problem %1 is ignored."),
                       QObject::tr("The problem %1 is no longer ignored.")));
    note(&Inputs::clients, true,
         describeItems(saved.clients, current.clients, std::mem_fn(&Client::text), QObject::tr("%1 uses the table."),
                       QObject::tr("%1 is no longer named as a client.")));
    note(&Inputs::requirements, true,
         describeItems(saved.requirements, current.requirements, nameOfRequirement, QObject::tr("%1 is required."),
                       QObject::tr("%1 is no longer required.")));
    if (saved != current) {
        pending.setup << QObject::tr("What is checked has changed.");
    }
    pending.closingLosesWork = pending.closingLosesWork || (session.workspaceHasFile() && !pending.setup.isEmpty());
    pending.tableChanges = current.propertyEdits.size() + (current.table->isNew ? 0 : current.plannedBases.size());
    return pending;
}

Inputs inputsOnDisk(const Session& session)
{
    Inputs inputs = session.inputs();
    inputs.layers = session.saved().layers;
    // A file that was added as it is written tells what the job has; one that was added for a base is a change.
    for (const Layer& layer : session.inputs().layers) {
        if (!layer.path.empty() && !layer.base && !twinAmong(inputs.layers, layer)) {
            inputs.layers.push_back(layer);
        }
    }
    for (Layer& layer : inputs.layers) {
        layer.document = layer.saved ? layer.saved : layer.document;
    }
    inputs.propertyEdits.clear();
    return inputs;
}

bool isUnsavedValue(const Session& session, const Assignment& assignment)
{
    return std::ranges::any_of(session.inputs().layers, [&](const Layer& layer) {
        if (layer.document == layer.saved || layer.document->name() != assignment.file) {
            return false;
        }
        const Entry* before = layer.saved ? layer.saved->find(layer.base ? assignment.name : assignment.key) : nullptr;
        return !before || before->value != assignment.value;
    });
}

} // namespace tablewright
