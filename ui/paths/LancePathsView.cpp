// SPDX-License-Identifier: MIT
#include "paths/LancePathsView.h"

#include "paths/FolderTree.h"
#include "paths/LancePreview.h"
#include "paths/WriterCard.h"
#include "session/Session.h"
#include "widgets/Controls.h"
#include "widgets/Label.h"
#include "widgets/StoreNames.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

#include <algorithm>

namespace tablewright {
namespace {

constexpr int fileReasonRole = Qt::UserRole;
constexpr std::size_t mostTargetChips = 3;
constexpr std::size_t mostWarningLines = 3;

} // namespace

LancePathsView::LancePathsView(Session* session, QWidget* parent)
    : Pane(session, parent), m_chips(row({}, gap::tight)),
      m_addTarget(named(new QComboBox, "addTarget", tr("Add a target"))),
      m_clearTargets(makeButton("clearTargets", tr("Clear"))),
      m_count(named(new QSpinBox, "fileCount", tr("Files in the write"))),
      m_version(makeVersionBox(usualEngine(Format::Lance))),
      m_files(named(
          new CellTable({{tr("File"), 100}, {tr("Store"), 152}, {tr("Credential"), 190}, {tr("Path in the store")}}),
          "lanceFiles", tr("The files of the simulated write"))),
      m_reason(Label::paragraph({}, Tone::Muted, TextStyle::Small)), m_warnings(column({}, gap::tight)),
      m_blobUri(named(new QLineEdit, "blobUri", tr("An external blob's URI"))),
      m_blobHome(Label::paragraph({}, Tone::Muted, TextStyle::Small)),
      m_blobOptions(Label::paragraph({}, Tone::Muted, TextStyle::Small)),
      m_tree(named(new FolderTree, "lanceTree", tr("The folders of the simulated write")))
{
    m_reason->setObjectName("fileReason");
    m_reason->setIcon(Icon::Note);
    m_tree->setMaximumWidth(460);
    QBoxLayout* files = column(
        {{m_files, 1}, column({m_reason, m_warnings}, gap::tight, barMargins), makeDivider(), makeBlobLookup()}, 0);
    setLayout(column({makeBar(), makeDivider(), {row({{files, 2}, makeDivider(Qt::Vertical), {m_tree, 1}}, 0), 1}}, 0));

    connect(session, &Session::opened, this, [this] {
        m_targets.clear();
        m_blobUri->clear();
    });
    connect(m_addTarget, &QComboBox::activated, this, &LancePathsView::addTarget);
    connect(m_clearTargets, &QPushButton::clicked, this, [this] {
        m_targets.clear();
        invalidate();
    });
    connect(m_count, &QSpinBox::valueChanged, this, &LancePathsView::invalidate);
    connect(m_version, &QComboBox::currentIndexChanged, this, &LancePathsView::invalidate);
    connect(m_blobUri, &QLineEdit::textEdited, this, &LancePathsView::presentBlob);
    connect(m_files, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        m_reason->setText(item ? item->data(0, fileReasonRole).toString() : QString());
        m_reason->setVisible(item != nullptr);
    });
}

QLayout* LancePathsView::makeBar()
{
    m_addTarget->setPlaceholderText(tr("Add a target"));
    m_addTarget->setFixedWidth(140);
    m_count->setRange(1, 1'000);
    m_count->setValue(4);
    return row({new Label(tr("Targets"), TextStyle::Caption, Tone::Muted), m_addTarget, m_chips, m_clearTargets,
                Slot::spring(), new Label(tr("Files")), m_count, new Label("Lance"), m_version},
               gap::normal, barMargins);
}

QLayout* LancePathsView::makeBlobLookup()
{
    m_blobUri->setPlaceholderText(tr("Type a URI to see which base and options are used to read it"));
    m_blobHome->setObjectName("blobHome");
    m_blobOptions->setObjectName("blobOptions");
    return column({row({new Label(tr("External blob"), TextStyle::Caption, Tone::Muted), {m_blobUri, 1}}), m_blobHome,
                   m_blobOptions},
                  gap::tight, barMargins);
}

void LancePathsView::addTarget(int index)
{
    const std::vector<ResolvedStore>& stores = session().resolution()->stores();
    if (index < std::ssize(stores)) {
        m_targets.push_back(stores.at(static_cast<std::size_t>(index)).id);
    } else {
        std::transform(stores.begin() + 1, stores.end(), std::back_inserter(m_targets),
                       [](const ResolvedStore& store) { return store.id; });
    }
    // Enough files to show every target's turn, and the first one's next.
    const QSignalBlocker quiet(m_count);
    m_count->setValue(std::max(m_count->value(), static_cast<int>(m_targets.size()) + 1));
    invalidate();
}

void LancePathsView::refresh()
{
    if (session().inputs().table->format == Format::Lance) {
        presentTargets();
        presentFiles();
        presentBlob();
    }
}

void LancePathsView::presentTargets()
{
    const Resolution& resolution = *session().resolution();
    std::erase_if(m_targets, [&](StoreId target) { return !resolution.store(target); });
    m_addTarget->clear();
    for (const ResolvedStore& store : resolution.stores()) {
        m_addTarget->addItem(storeLabel(store));
    }
    if (resolution.stores().size() > 2) {
        m_addTarget->addItem(tr("Every base"));
    }
    m_addTarget->setCurrentIndex(-1);
    m_clearTargets->setVisible(m_targets.size() > 1);

    clearLayout(m_chips);
    for (std::size_t i = 0; i < std::min(m_targets.size(), mostTargetChips); ++i) {
        const ResolvedStore& store = *resolution.store(m_targets[i]);
        const QString label = fontMetrics().elidedText(storeTitle(store), Qt::ElideRight, 72);
        QPushButton* chip =
            makeButton(("target-" + std::to_string(i + 1)).c_str(), withoutMnemonic(label), Icon::Close);
        chip->setAccessibleName(tr("Remove the target %1").arg(storeLabel(store)));
        chip->setToolTip(plainTip(chip->accessibleName()));
        connect(chip, &QPushButton::clicked, this, [this, i] {
            m_targets.erase(m_targets.begin() + static_cast<std::ptrdiff_t>(i));
            invalidate();
        });
        m_chips->addWidget(chip);
    }
    if (m_targets.empty()) {
        m_chips->addWidget(new Label(tr("None, so data goes to the primary store. Several targets take turns."),
                                     TextStyle::Body, Tone::Muted));
    } else if (m_targets.size() > mostTargetChips) {
        m_chips->addWidget(new Label(tr("and %n more", nullptr, asCount(m_targets.size() - mostTargetChips)),
                                     TextStyle::Body, Tone::Muted));
    }
}

void LancePathsView::presentFiles()
{
    const Inputs& inputs = session().inputs();
    WriteRequest request{.count = static_cast<std::size_t>(m_count->value()), .seed = session().settings().seed};
    std::ranges::transform(m_targets, std::back_inserter(request.targets), &StoreId::text);
    const Engine writer = usualEngine(Format::Lance)
                              .offeredVersions(Engine::Role::Writer)
                              .at(static_cast<std::size_t>(m_version->currentIndex()));
    const std::vector<WritePreview> previews = previewWrite(inputs, writer, request);

    const int current = std::max(0, m_files->currentIndex().row());
    m_files->clear();
    clearLayout(m_warnings);
    if (const std::optional<std::string>& error = previews.front().error) {
        Label* refusal = Label::paragraph(shown(*error), Tone::Error);
        refusal->setIcon(Icon::Error);
        m_warnings->addWidget(refusal);
        m_tree->present({});
        return;
    }

    std::vector<FolderTree::File> tree;
    std::vector<std::string> warnings;
    for (const WritePreview& preview : previews) {
        const std::string path = preview.directory + preview.file;
        tree.push_back({preview.uri.substr(0, preview.uri.size() - path.size() - 1), path});
        addFileRow(tr("Data file %1").arg(tree.size()), preview.store, path, preview.reason);
        std::ranges::copy_if(preview.warnings, std::back_inserter(warnings), [&](const std::string& warning) {
            return warnings.size() < mostWarningLines && std::ranges::count(warnings, warning) == 0;
        });
    }
    for (const CompanionFile& file : companionFiles(inputs, previews.front(), request.seed)) {
        addFileRow(qt(file.title), file.store, file.path, file.reason);
        if (file.kind == "manifest" || file.kind == "transaction") {
            tree.push_back({storeRoot(inputs, {}), file.path});
        }
    }
    m_files->setCurrentItem(m_files->topLevelItem(std::min(current, m_files->topLevelItemCount() - 1)));
    addWarningLines(m_warnings, warnings);
    m_tree->present(tree);
}

void LancePathsView::addFileRow(const QString& title, StoreId store, const std::string& path, std::string_view reason)
{
    const ResolvedStore& resolved = *session().resolution()->store(store);
    const Badge signer = signerBadge(resolved.connection);

    m_files
        ->addRow({{title},
                  {storeLabel(resolved), Tone::Plain, TextStyle::Strong},
                  {signer.text, signer.tone == Tone::Plain ? Tone::Muted : signer.tone, TextStyle::Small, signer.icon},
                  {shown(path), Tone::Plain, TextStyle::Code}})
        ->setData(0, fileReasonRole, title + ": " + shown(reason));
}

void LancePathsView::presentBlob()
{
    const std::string uri = m_blobUri->text().trimmed().toStdString();
    const BlobHome home = locateBlob(session().inputs(), uri);
    m_blobHome->setVisible(!uri.empty());
    m_blobOptions->setVisible(home.store.has_value());
    if (!home.store) {
        m_blobHome->setState(Icon::Warning, Tone::Warning, shown(home.reason));
        return;
    }
    const ResolvedStore& store = *session().resolution()->store(*home.store);
    m_blobHome->setState(
        Icon::Link, Tone::Plain,
        tr("%1 Stored as %2; credential: %3.")
            .arg(shown(home.reason), shown(home.relativePath), shown(describeSigner(store.connection))));
    QStringList options;
    for (const Setting& setting : store.settings) {
        if (!setting.chosen) {
            options << tr("%1 is picked at random").arg(shown(setting.name));
        } else if (setting.state == Setting::State::InForce) {
            options << shown(setting.chosen->name) + '=' + session().show(setting.chosen->value);
        }
    }
    m_blobOptions->setState(Icon::Layers, Tone::Muted,
                            options.isEmpty() ? tr("No options reach it.") : options.join(", "));
}

} // namespace tablewright
