// SPDX-License-Identifier: MIT
#include "files/FileWatcher.h"

#include "common/Files.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "jobs/Sources.h"
#include "options/Replay.h"
#include "session/Jobs.h"
#include "session/Pending.h"
#include "widgets/Form.h"
#include "widgets/OpenInEditor.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"
#include "workspace/Layers.h"

#include <QApplication>
#include <QComboBox>
#include <QFileInfo>

#include <algorithm>

namespace tablewright {
namespace {

std::vector<Layer*> filesAmong(Inputs& inputs)
{
    std::vector<Layer*> files;
    for (Layer& layer : inputs.layers) {
        files.push_back(&layer);
    }
    if (inputs.environment) {
        files.push_back(&*inputs.environment);
    }
    std::erase_if(files, [](const Layer* layer) { return !hasWritableFile(*layer); });
    return files;
}

bool holdSameEntries(const std::vector<Entry>& a, const std::vector<Entry>& b)
{
    return std::ranges::equal(
        a, b, [](const Entry& x, const Entry& y) { return x.key == y.key && x.value == y.value && x.line == y.line; });
}

bool holdSameBindings(const Bindings& a, const Bindings& b)
{
    return std::ranges::equal(a.items, b.items, [](const Binding& x, const Binding& y) {
        return x.uri == y.uri && holdSameEntries(x.entries, y.entries);
    });
}

} // namespace

struct FileWatcher::News {
    std::vector<Layer> files;
    std::shared_ptr<const Bindings> bindings;
    std::optional<Error> failure; ///< Of the first file that could not be read.

    /// The file's new text; null where the layer was read from that.
    DocumentPtr newerThan(const Layer& layer) const
    {
        const auto file = std::ranges::find_if(files, [&](const Layer& other) { return haveOneOrigin(layer, other); });
        const bool same = file == files.end() || (file->saved->bytes() == layer.saved->bytes() &&
                                                  changedSources(*layer.saved, *file->saved).empty());
        return same ? nullptr : file->saved;
    }
};

FileWatcher::FileWatcher(QWidget* window, Session* session, Jobs* jobs)
    : QObject(window), m_window(window), m_session(session), m_jobs(jobs)
{
    // An editor or git takes a few steps to replace a file.
    m_pause.setSingleShot(true);
    m_pause.setInterval(200);
    connect(&m_pause, &QTimer::timeout, this, &FileWatcher::readWhenIdle);
    connect(&m_watcher, &QFileSystemWatcher::fileChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(&m_watcher, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (m_watcher.files().size() < m_paths.size()) {
            m_pause.start();
        }
    });
    connect(session, &Session::opened, this, [this] {
        m_jobs->cancel("files");
        m_paths.clear();
    });
    if (!session->settings().sealed) {
        connect(session, &Session::changed, this, &FileWatcher::watchFiles);
    }
}

void FileWatcher::watchFiles()
{
    Inputs inputs = m_session->inputs();
    QStringList paths;
    for (const Layer* layer : filesAmong(inputs)) {
        paths << qt(layer->path);
        for (const std::string& source : otherSourcesOf(*layer->saved)) {
            paths << qt(source);
        }
    }
    if (inputs.bindings && !isBuiltIn(inputs.bindings->path)) {
        paths << qt(inputs.bindings->path);
    }
    paths.removeDuplicates();
    if (paths == m_paths && m_watcher.files().size() == paths.size()) {
        return;
    }
    // Undo can bring back a file that has changed while nothing watched it.
    if (!m_paths.isEmpty() && paths != m_paths) {
        m_pause.start();
    }
    m_paths = paths;
    if (const QStringList watched = m_watcher.files() + m_watcher.directories(); !watched.isEmpty()) {
        m_watcher.removePaths(watched);
    }
    // A file that is replaced loses its watch, and only its folder tells when it is back.
    for (const QString& path : std::as_const(paths)) {
        m_watcher.addPaths({path, QFileInfo(path).absolutePath()});
    }
}

/// An open dialog holds on to the inputs that it was made for.
void FileWatcher::readWhenIdle()
{
    if (QApplication::activeModalWidget() || m_jobs->isRunning("files")) {
        return m_pause.start();
    }
    watchFiles();
    readAgain();
}

void FileWatcher::readAgain(const std::function<void(bool)>& next)
{
    m_jobs->run(
        "files", tr("Reading the option files"),
        [inputs = m_session->inputs()](Progress&) {
            Inputs state = inputs;
            News news;
            const auto attempt = [&](const std::function<void()>& read) {
                try {
                    read();
                } catch (const Error& error) {
                    news.failure = news.failure.value_or(error);
                }
            };
            for (const Layer* layer : filesAmong(state)) {
                attempt([&] {
                    const bool isEnvironment = state.environment && layer == &*state.environment;
                    const DocumentPtr variables =
                        state.environment && !isEnvironment ? state.environment->document : nullptr;
                    news.files.push_back(
                        loadLayerFor(layer->path, {layer->document->selection(), isEnvironment, variables}));
                });
            }
            if (state.bindings) {
                attempt([&] { news.bindings = loadBindings(state.bindings->path); });
            }
            return news;
        },
        [this, next, askedAbout = m_session->saved().layers](const News& news) {
            // What was read before a save is older than that.
            if (askedAbout != m_session->saved().layers) {
                return readAgain(next);
            }
            const bool changed = take(news);
            if (news.failure) {
                m_failing = true;
                const Origin origin = news.failure->origin();
                return m_session->report(*news.failure, {{"editFile", tr("Open in the editor"),
                                                          [=, this] { openInEditor(*m_session, origin); }}});
            }
            if (std::exchange(m_failing, false)) {
                emit m_session->recovered();
            }
            next(changed);
        });
}

bool FileWatcher::take(const News& news)
{
    Inputs before = m_session->inputs();
    std::vector<std::string> names;
    bool hadEdits = false;
    for (const Layer* layer : filesAmong(before)) {
        if (const DocumentPtr newer = news.newerThan(*layer)) {
            if (newer->bytes() != layer->saved->bytes()) {
                names.push_back(layerName(*layer).toStdString());
            }
            for (const std::string& source : changedSources(*layer->saved, *newer)) {
                names.emplace_back(fileName(source));
            }
            hadEdits = hadEdits || layer->isModified();
        }
    }
    if (news.bindings && before.bindings && !holdSameBindings(*news.bindings, *before.bindings)) {
        names.push_back(news.bindings->path);
    }
    if (names.empty()) {
        return false;
    }
    m_session->noteOutsideChange([&](Inputs& inputs) {
        for (Layer* layer : filesAmong(inputs)) {
            if (const DocumentPtr newer = news.newerThan(*layer)) {
                *layer = replayEdits(*layer, newer);
            }
        }
        if (news.bindings && inputs.bindings && inputs.bindings->path == news.bindings->path) {
            inputs.bindings = news.bindings;
        }
    });
    emit m_session->noticed((hadEdits ? tr("%1 changed on disk. Your edits now apply to the new text.")
                                      : tr("%1 changed on disk and was read again."))
                                .arg(shown(listInWords(names))));
    for (const Layer& layer : before.layers) {
        const DocumentPtr newer = hasWritableFile(layer) ? news.newerThan(layer) : nullptr;
        if (const auto keys = newer ? conflictingKeys(layer, *newer) : std::vector<std::string>(); !keys.empty()) {
            askAboutConflicts(layer, newer, keys);
        }
    }
    return true;
}

void FileWatcher::askAboutConflicts(const Layer& mine, const DocumentPtr& theirs, const std::vector<std::string>& keys)
{
    auto* form = new Form(m_window, "conflictForm", tr("%1 was also changed on disk").arg(layerName(mine)),
                          tr("Your other edits are kept, and so are the file's. Choose a value for each option that "
                             "both changed. Nothing is written until you save."));
    const auto describe = [this](const Entry* entry) { return entry ? m_session->show(entry->value) : tr("removed"); };
    // One more field stands for all that the window has no room for.
    constexpr std::size_t mostFields = 8;
    std::vector<QComboBox*> choices;
    for (const std::string& key : keys) {
        if (choices.size() > mostFields) {
            choices.push_back(choices.back());
            continue;
        }
        const bool rest = choices.size() == mostFields && keys.size() > mostFields + 1;
        auto* box = form->addField(qPrintable(QString("conflict-%1").arg(choices.size() + 1)),
                                   rest ? tr("%n more", nullptr, asCount(keys.size() - mostFields)) : shown(key),
                                   new QComboBox);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->addItems({tr("Mine: %1").arg(rest ? "…" : describe(mine.document->find(key))),
                       tr("The file's: %1").arg(rest ? "…" : describe(theirs->find(key)))});
        choices.push_back(box);
    }
    form->onAccept(tr("Use these values"), [=, this] {
        std::vector<KeyEdit> edits;
        for (std::size_t index = 0; index < keys.size(); ++index) {
            if (const Entry* entry = theirs->find(keys[index]); choices[index]->currentIndex() == 1) {
                edits.push_back(entry ? KeyEdit::set(keys[index], entry->value.reveal()) : KeyEdit::unset(keys[index]));
            }
        }
        Inputs inputs = m_session->inputs();
        for (Layer& layer : inputs.layers) {
            if (!edits.empty() && haveOneOrigin(layer, mine)) {
                // Replayed, so that those keys keep the file's own text.
                layer.document = layer.document->edited(edits);
                layer = replayEdits(layer, DocumentPtr(layer.saved));
            }
        }
        m_session->replaceInputs(tr("Take values from %1").arg(layerName(mine)), std::move(inputs));
    });
    form->present(640);
}

} // namespace tablewright
