// SPDX-License-Identifier: MIT
#include "files/LayerActions.h"

#include "common/Text.h"
#include "common/Uri.h"
#include "jobs/Documents.h"
#include "options/EditForm.h"
#include "resolve/EngineChoice.h"
#include "session/Jobs.h"
#include "session/Pending.h"
#include "session/Session.h"
#include "widgets/ChoiceForm.h"
#include "widgets/Controls.h"
#include "widgets/FilePicker.h"
#include "widgets/Form.h"
#include "widgets/Label.h"
#include "widgets/OpenInEditor.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <QComboBox>

#include <span>

namespace tablewright {
namespace {

enum LayerUse { SharedUse, VendedUse, EnvironmentUse };

/// The edits that put a layer's options into the map, as an existing file is to hold them.
Change changeThatAdds(const Layer& layer)
{
    Change change;
    for (const Entry& entry : layer.document->entries()) {
        change.keys.push_back(KeyEdit::set(scopedKey(layer.base, entry.key), entry.value.reveal()));
    }
    return change;
}

} // namespace

LayerActions::LayerActions(QWidget* window, Session* session, Jobs* jobs)
    : QObject(window), addFile(makeAction(this, "addLayer", tr("&Add an option file…"), Icon::File, {"Ctrl+L"})),
      paste(makeAction(this, "paste", tr("&Paste"), Icon::Paste, QKeySequence::Paste)),
      addBindings(makeAction(this, "addBindings", tr("Add &base_store_params…"), Icon::Link)),
      raise(makeAction(this, "raiseLayer", tr("Move &up"), Icon::Up, {"Alt+Up"})),
      lower(makeAction(this, "lowerLayer", tr("Move &down"), Icon::Down, {"Alt+Down"})),
      saveAs(makeAction(this, "saveLayerAs", tr("&Save as…"), Icon::Save)),
      openFile(makeAction(this, "openLayerFile", tr("Open in the &editor"), Icon::File)),
      remove(makeAction(this, "removeLayer", tr("&Remove"), Icon::Remove, QKeySequence::Delete)), m_window(window),
      m_session(session), m_jobs(jobs)
{
    remove->setShortcutContext(Qt::WidgetShortcut);
    connect(addFile, &QAction::triggered, this, [this] {
        pickFiles(m_window, m_session, tr("Add option files"), [this](const auto& paths) { addFiles(paths); });
    });

    connect(addBindings, &QAction::triggered, this, [this] {
        pickFiles(m_window, m_session, tr("Add base_store_params"),
                  [this](const auto& paths) { loadBindingsFrom(paths.front()); });
    });
    connect(raise, &QAction::triggered, this, [this] { move(m_current, m_current - 1); });
    connect(lower, &QAction::triggered, this, [this] { move(m_current, m_current + 1); });
    connect(saveAs, &QAction::triggered, this, &LayerActions::saveCurrentAs);
    connect(openFile, &QAction::triggered, this, [this] { openInEditor(*m_session, {currentPath()}); });
    connect(remove, &QAction::triggered, this, &LayerActions::removeCurrent);
    connect(session, &Session::opened, this, [this] { setCurrent(-1); });
    connect(session, &Session::changed, this, &LayerActions::update);
    update();
}

void LayerActions::addFiles(std::vector<std::string> paths)
{
    if (!paths.empty()) {
        const std::string path = paths.front();
        paths.erase(paths.begin());
        load([path](std::optional<std::string> selection) { return loadLayer(path, std::move(selection)); },
             [this, paths] { addFiles(paths); });
    }
}

void LayerActions::addText(const QString& text)
{
    if (text.trimmed().isEmpty()) {
        emit m_session->failed(
            tr("There is no text to paste. Copy storage options, a connection string or a namespace's reply first."));
        return;
    }
    const std::string name = "pasted " + std::to_string(++m_pastes);
    load(
        [name, bytes = text.toStdString()](std::optional<std::string> selection) {
            const DocumentPtr document = parseDocument(name, bytes, {std::move(selection)});
            return Layer{document, document};
        },
        [] {});
}

void LayerActions::load(const Loader& loader, const std::function<void()>& next,
                        const std::optional<std::string>& selection)
{
    m_jobs->run(
        "layer", tr("Reading options"), [loader, selection](Progress&) { return loader(selection); },
        [this, next](const Layer& layer) {
            // A masked preview that was copied has labels where its secrets were.
            for (const Entry& entry : layer.path.empty() ? layer.document->entries() : std::vector<Entry>()) {
                Session::refuseLabel(qt(entry.value.reveal()));
            }
            if (m_session->isOpen()) {
                askForUse(layer, next);
            } else {
                emit needsTable(layer);
                next();
            }
        },
        [this, loader, next](const std::exception& error) {
            if (const auto* question = dynamic_cast<const ChoiceNeeded*>(&error)) {
                askForChoice(m_window, *question, [=, this](const std::string& choice) { load(loader, next, choice); });
            } else {
                m_session->report(error);
            }
        });
}

void LayerActions::askForUse(const Layer& layer, const std::function<void()>& next)
{
    const Document& document = *layer.document;
    std::vector<std::string> keys;
    std::ranges::transform(document.entries(), std::back_inserter(keys), &Entry::key);
    const QString summary = keys.empty() ? tr("%1, with no keys.").arg(qt(document.formTitle()))
                                         : tr("%1, %n key(s): %2.", nullptr, asCount(keys.size()))
                                               .arg(qt(document.formTitle()), shown(listInWords(keys, 6)));
    auto* form = new Form(m_window, "addLayerForm", tr("Add %1").arg(layerName(layer)), summary);
    auto* use = form->addField("use", tr("Use it as"), new QComboBox);
    use->addItems({tr("Options, as written"), tr("Vended credentials"), tr("The job's environment")});
    addBaseItems(use, *m_session->resolution(), tr("Options for "));
    const bool unscoped =
        std::ranges::none_of(keys, [](const std::string& key) { return splitScope(key).base.has_value(); });
    chooseBase(use, layer.path.empty() && unscoped ? m_selectedBase : std::nullopt);
    if (document.isNamespaceReply()) {
        use->setCurrentIndex(VendedUse);
    }
    auto* file = form->addField("file", tr("Keep it"), new QComboBox);
    file->addItem(tr("In memory, until you save it"));
    addFileItems(file, m_session->inputs());
    for (int item = 1; item < file->count(); ++item) {
        file->setItemText(item, tr("In %1").arg(file->itemText(item)));
    }
    const auto canMerge = [=] {
        return layer.path.empty() && file->count() > 1 && use->currentIndex() != VendedUse &&
               use->currentIndex() != EnvironmentUse;
    };
    form->setFieldVisible(file, canMerge());
    connect(use, &QComboBox::currentIndexChanged, form, [=] { form->setFieldVisible(file, canMerge()); });
    for (const Problem& problem :
         std::span(document.problems()).first(std::min<std::size_t>(document.problems().size(), 3))) {
        auto* label = Label::paragraph(tr("Line %1: ").arg(problem.line) + shown(problem.message), Tone::Warning,
                                       TextStyle::Small);
        label->setIcon(Icon::Warning);
        form->addBody(label);
    }
    form->onAccept(tr("Add"), [=, this] {
        Inputs inputs = m_session->inputs();
        if (use->currentIndex() == EnvironmentUse) {
            inputs.environment = layer;
        } else if (canMerge() && file->currentIndex() > 0) {
            Change change = changeThatAdds({.document = layer.document, .base = chosenBase(use)});
            change.into = file->currentData().toString().toStdString();
            inputs = m_session->inputsAfter(change);
        } else {
            Layer& added = inputs.layers.emplace_back(layer);
            added.base = chosenBase(use);
            added.vended = use->currentIndex() == VendedUse;
        }
        if (!inputs.engineReason.empty()) {
            chooseEngine(inputs, std::nullopt);
        }
        m_session->replaceInputs(tr("Add %1").arg(layerName(layer)), std::move(inputs));
        next();
    });
    form->present();
}

void LayerActions::loadBindingsFrom(const std::string& path)
{
    m_jobs->run(
        "layer", tr("Reading base_store_params"), [path](Progress&) { return loadBindings(path); },
        [this](std::shared_ptr<const Bindings> bindings) {
            Inputs inputs = m_session->inputs();
            inputs.bindings = std::move(bindings);
            m_session->replaceInputs(tr("Add base_store_params"), std::move(inputs));
        });
}

std::string LayerActions::currentPath() const
{
    const Inputs& inputs = m_session->inputs();
    const auto layers = static_cast<int>(inputs.layers.size());
    return m_current < 0                            ? ""
           : m_current < layers                     ? inputs.layers[m_current].path
           : m_current == layers && inputs.bindings ? inputs.bindings->path
                                                    : inputs.environment->path;
}

void LayerActions::setCurrent(int row)
{
    m_current = row;
    update();
}

void LayerActions::setEnabled(int row, bool enabled)
{
    Inputs inputs = m_session->inputs();
    inputs.layers.at(row).enabled = enabled;
    const QString title = (enabled ? tr("Switch on %1") : tr("Switch off %1")).arg(layerName(inputs.layers[row]));
    m_session->replaceInputs(title, std::move(inputs));
}

void LayerActions::move(int from, int to)
{
    Inputs inputs = m_session->inputs();
    const Layer layer = inputs.layers.at(from);
    inputs.layers.erase(inputs.layers.begin() + from);
    m_current = std::clamp(to, 0, static_cast<int>(inputs.layers.size()));
    inputs.layers.insert(inputs.layers.begin() + m_current, layer);
    m_session->replaceInputs(tr("Move %1").arg(layerName(layer)), std::move(inputs));
}

void LayerActions::removeCurrent()
{
    Inputs inputs = m_session->inputs();
    const int row = std::exchange(m_current, -1);
    if (row < std::ssize(inputs.layers)) {
        inputs.layers.erase(inputs.layers.begin() + row);
    } else if (row == std::ssize(inputs.layers) && inputs.bindings) {
        inputs.bindings.reset();
    } else {
        inputs.environment.reset();
    }
    m_session->replaceInputs(tr("Remove an option file"), std::move(inputs));
}

void LayerActions::saveCurrentAs()
{
    const Layer layer = m_session->inputs().layers.at(m_current);
    pickFileToSave(m_window, m_session, tr("Save the options as"), layerName(layer),
                   [this, layer](const std::string& path) {
                       m_session->noteSaved({layer}, {saveLayerAs(layer, path, inputFilesOf(m_session->workspace()))});
                       emit m_session->noticed(tr("Saved %1.").arg(shown(path)));
                   });
}

void LayerActions::update()
{
    const bool open = m_session->isOpen();
    const Inputs& inputs = m_session->inputs();
    const int layers = static_cast<int>(inputs.layers.size());
    m_current = std::min(m_current, layers + (inputs.bindings ? 1 : 0) + (inputs.environment ? 1 : 0) - 1);
    const bool isLayer = m_current >= 0 && m_current < layers;
    addBindings->setEnabled(open);
    openFile->setEnabled(canOpenInEditor({currentPath()}));
    raise->setEnabled(isLayer && m_current > 0);
    lower->setEnabled(isLayer && m_current + 1 < layers);
    saveAs->setEnabled(isLayer);
    remove->setEnabled(m_current >= 0);
}

} // namespace tablewright
