// SPDX-License-Identifier: MIT
#include "sidebar/Sidebar.h"

#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "files/LayerActions.h"
#include "options/EditForm.h"
#include "options/Grid.h"
#include "session/Pending.h"
#include "session/Session.h"
#include "sidebar/SideList.h"
#include "widgets/Controls.h"
#include "widgets/Label.h"
#include "widgets/Strings.h"
#include "widgets/Translation.h"

#include <QComboBox>
#include <QToolButton>

namespace tablewright {
namespace {

SideItem storeItem(const ResolvedStore& store, const std::map<StoreId, Severity>& troubled)
{
    // The bucket tells stores apart; the rest of the path is in the inspector.
    const Uri uri = Uri::parse(redact(store.uri));
    const std::string bucket = uri.userInfo.empty() ? uri.scheme + "://" + uri.host
                                                    : uri.userInfo + '@' + uri.host.substr(0, uri.host.find('.'));
    SideItem item{storeTitle(store), shown(uri.isLocal() ? std::string(fileName(uri.path)) : bucket),
                  uri.isLocal() ? Icon::Disk : Icon::Cloud};
    item.tag = store.id.base && store.name ? QObject::tr("base %1").arg(*store.id.base)
               : store.planned             ? QObject::tr("planned")
                                           : "";
    if (const auto trouble = troubled.find(store.id); trouble != troubled.end()) {
        item.state = {iconOf(trouble->second), toneOf(trouble->second), severityWord(trouble->second)};
    }
    return item;
}

SideItem layerItem(const Layer& layer)
{
    const Document& document = *layer.document;
    const QString role = layer.base     ? QObject::tr("for base %1").arg(*layer.base)
                         : layer.vended ? QObject::tr("vended")
                                        : qt(document.formTitle());
    SideItem item{shown(fileName(document.name())),
                  QObject::tr("%n key(s) · %1", nullptr, asCount(document.entries().size())).arg(role)};
    item.checked = layer.enabled;
    if (layer.isModified() || layer.path.empty()) {
        item.state = layer.isModified() ? Badge{Icon::Edit, Tone::Accent, QObject::tr("unsaved edits")}
                                        : Badge{Icon::Paste, Tone::Muted, QObject::tr("in no file")};
    }
    return item;
}

QLayout* sideHeading(const QString& title, QWidget* note, std::initializer_list<QWidget*> buttons)
{
    QBoxLayout* heading = row({new Label(title, TextStyle::Caption, Tone::Muted), {note, 1}}, 6, {gap::wide, 5, 6, 2});
    QBoxLayout* controls = row({}, 0);
    for (QWidget* button : buttons) {
        controls->addWidget(button);
    }
    heading->addLayout(controls);
    return heading;
}

} // namespace

Sidebar::Sidebar(Session* session, LayerActions* layerActions, QAction* planBase, QAction* editPlannedBase,
                 QWidget* parent)
    : Pane(session, parent), m_layerActions(layerActions), m_stores(new SideList("stores", tr("Stores"))),
      m_layers(new SideList("layers", tr("Option files; later files override earlier ones"))),
      m_storeCount(new Label(QString(), TextStyle::Small, Tone::Muted)),
      m_layerHint(Label::paragraph(QString(), Tone::Muted, TextStyle::Small)),
      m_newKeys(named(new QComboBox, "newKeysFile", tr("The file that new keys go to"))), m_spare(new QWidget),
      m_dropBase(makeAction(this, "dropPlannedBase", tr("Remove the planned base"), Icon::Remove, QKeySequence::Delete))
{
    named(this, "sidebar", tr("Stores and option files"));
    setBackgroundRole(QPalette::Window);
    setMinimumWidth(180);
    m_layerHint->setContentsMargins(gap::wide, 0, gap::wide, gap::normal);
    m_newKeys->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_newKeysField = wrap(column({new Label(tr("New keys go to"), TextStyle::Small, Tone::Muted), m_newKeys}, 2,
                                 {gap::wide, 0, gap::wide, gap::normal}));
    m_storePanel = wrap(
        column({sideHeading(tr("Stores"), m_storeCount, {makeToolButton(planBase)}), {m_stores, 1}, makeDivider()}, 0));

    QToolButton* add = makeMenuButton("addLayerMenu", tr("Add options"), Icon::Add, layerActions->addingActions());
    QToolButton* more = makeMenuButton("layerMenu", tr("More for this file"), Icon::More, layerActions->itemActions());
    setLayout(column({{m_storePanel, 1},
                      sideHeading(tr("Option files"), new QWidget, {add, more}),
                      m_layers,
                      m_layerHint,
                      m_newKeysField,
                      {m_spare, 1}},
                     0));

    connect(m_newKeys, &QComboBox::activated, this,
            [this, session] { session->setFileForNewKeys(m_newKeys->currentData().toString().toStdString()); });
    m_dropBase->setShortcutContext(Qt::WidgetShortcut);
    m_stores->addActions({planBase, editPlannedBase, m_dropBase});
    m_layers->addActions(layerActions->itemActions());
    m_layers->setDragDropMode(QAbstractItemView::InternalMove);
    for (SideList* list : {m_stores, m_layers}) {
        list->setContextMenuPolicy(Qt::ActionsContextMenu);
    }
    connect(m_dropBase, &QAction::triggered, this, &Sidebar::dropPlannedBase);
    connect(m_stores, &SideList::picked, this, [this] { emit storePicked(*currentStore()); });
    connect(m_stores, &SideList::picked, this, &Sidebar::updateDropAction);
    connect(m_layers, &SideList::picked, layerActions, &LayerActions::setCurrent);
    connect(m_layers, &SideList::toggled, layerActions, &LayerActions::setEnabled, Qt::QueuedConnection);
    connect(m_layers, &SideList::moved, layerActions, &LayerActions::move, Qt::QueuedConnection);
}

void Sidebar::refresh()
{
    presentStores();
    presentLayers();
    updateDropAction();
}

void Sidebar::presentStores()
{
    const std::shared_ptr<const Resolution> resolution = session().resolution();
    const bool canHaveBases = resolution->inputs().table->format == Format::Lance;
    m_storePanel->setVisible(canHaveBases);
    m_spare->setVisible(!canHaveBases);
    m_storeCount->setText(qt(groupDigits(resolution->stores().size())));
    m_stores->present(static_cast<int>(resolution->stores().size()),
                      [resolution, troubled = troubledStores(session().findings())](int row) {
                          return storeItem(resolution->stores().at(row), troubled);
                      });
}

/// The layers, then the bindings, then the environment: the order that LayerActions counts in.
void Sidebar::presentLayers()
{
    const Inputs& inputs = session().inputs();
    std::vector<SideItem> items;
    std::ranges::transform(inputs.layers, std::back_inserter(items), layerItem);
    if (inputs.bindings) {
        items.push_back({shown(fileName(inputs.bindings->path)), "base_store_params", Icon::Link});
    }
    if (inputs.environment) {
        items.push_back(
            {shown(fileName(inputs.environment->document->name())), tr("the job's environment"), Icon::Terminal});
    }
    const int count = static_cast<int>(items.size());
    m_layers->present(count, [items = std::move(items)](int row) { return items.at(row); });
    m_layers->setCurrentRow(m_layerActions->current());
    m_layers->setFixedHeight(std::clamp(count, 1, 4) * SideList::itemHeight + gap::tight);
    m_layers->setVisible(count > 0);
    m_layerHint->setText(count == 0 ? tr("Drop option files here, in the order in which the job merges them.")
                                    : tr("Later files override earlier ones."));
    m_layerHint->setVisible(count != 1);

    m_newKeys->clear();
    m_newKeys->addItem(tr("Where similar keys are"));
    addFileItems(m_newKeys, inputs);
    m_newKeys->setCurrentIndex(std::max(0, m_newKeys->findData(qt(session().fileForNewKeys()))));
    m_newKeysField->setVisible(m_newKeys->count() > 2);
}

void Sidebar::markStore(std::optional<StoreId> store)
{
    const Resolution& resolution = *session().resolution();
    const ResolvedStore* found = store ? resolution.store(*store) : nullptr;
    m_stores->setCurrentRow(found ? static_cast<int>(found - resolution.stores().data()) : -1);
    updateDropAction();
}

std::optional<StoreId> Sidebar::currentStore() const
{
    const std::vector<ResolvedStore>& stores = session().resolution()->stores();
    const int row = m_stores->currentRow();
    return row >= 0 && row < std::ssize(stores) ? std::optional(stores[row].id) : std::nullopt;
}

void Sidebar::updateDropAction()
{
    const std::optional<StoreId> store = currentStore();
    m_dropBase->setEnabled(store && session().resolution()->store(*store)->planned);
}

void Sidebar::dropPlannedBase()
{
    Inputs inputs = session().inputs();
    std::erase_if(inputs.plannedBases, [this](const Base& base) { return currentStore() == StoreId{base.id}; });
    session().replaceInputs(tr("Remove a planned base"), std::move(inputs));
}

} // namespace tablewright
