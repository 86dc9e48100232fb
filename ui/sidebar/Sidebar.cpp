// SPDX-License-Identifier: MIT
#include "sidebar/Sidebar.h"

#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "options/Grid.h"
#include "session/Session.h"
#include "sidebar/LayerActions.h"
#include "sidebar/SideList.h"
#include "widgets/Controls.h"
#include "widgets/Label.h"
#include "widgets/Strings.h"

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
    item.tag = store.id.base && store.name ? qt(store.id.phrase()) : store.planned ? "planned" : "";
    if (const auto trouble = troubled.find(store.id); trouble != troubled.end()) {
        item.state = {iconOf(trouble->second), toneOf(trouble->second), qt(severityName(trouble->second))};
    }
    return item;
}

SideItem layerItem(const Layer& layer)
{
    const Document& document = *layer.document;
    const std::string role = layer.base     ? "for " + StoreId{layer.base}.phrase()
                             : layer.vended ? "vended"
                                            : std::string(document.formTitle());
    SideItem item{shown(fileName(document.name())), qt(counted(document.entries().size(), "key") + " · " + role)};
    item.checked = layer.enabled;
    if (layer.isModified()) {
        item.state = {Icon::Edit, Tone::Accent, "unsaved edits"};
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

Sidebar::Sidebar(Session* session, LayerActions* layerActions, QAction* planBase, QWidget* parent)
    : Pane(session, parent), m_layerActions(layerActions), m_stores(new SideList("stores", "Stores")),
      m_layers(new SideList("layers", "Layers; the lower wins")),
      m_storeCount(new Label({}, TextStyle::Small, Tone::Muted)),
      m_noLayers(Label::paragraph("Drop option files here, in the order in which the job merges them.", Tone::Muted,
                                  TextStyle::Small)),
      m_dropBase(makeAction(this, "dropPlannedBase", "Remove the planned base", Icon::Remove, QKeySequence::Delete))
{
    named(this, "sidebar", "Stores and layers");
    setBackgroundRole(QPalette::Window);
    setMinimumWidth(180);
    m_noLayers->setContentsMargins(gap::wide, gap::tight, gap::wide, gap::section);
    QToolButton* add = makeMenuButton("addLayerMenu", "Add options", Icon::Add, layerActions->addingActions());
    QToolButton* more = makeMenuButton("layerMenu", "More for this layer", Icon::More, layerActions->itemActions());
    setLayout(column({sideHeading("Stores", m_storeCount, {makeToolButton(planBase)}),
                      {m_stores, 1},
                      makeDivider(),
                      sideHeading("Layers", new Label("lower wins", TextStyle::Small, Tone::Muted), {add, more}),
                      m_layers,
                      m_noLayers},
                     0));

    m_dropBase->setShortcutContext(Qt::WidgetShortcut);
    m_stores->addActions({planBase, m_dropBase});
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
        items.push_back({shown(fileName(inputs.bindings->path)),
                         qt(counted(inputs.bindings->items.size(), "per-URI binding")), Icon::Link});
    }
    if (inputs.environment) {
        items.push_back(
            {shown(fileName(inputs.environment->document->name())), "the job's environment", Icon::Terminal});
    }
    const int count = static_cast<int>(items.size());
    m_layers->present(count, [items = std::move(items)](int row) { return items.at(row); });
    m_layers->setCurrentRow(m_layerActions->current());
    m_layers->setFixedHeight(std::clamp(count, 3, 6) * SideList::itemHeight + gap::normal);
    m_layers->setVisible(count > 0);
    m_noLayers->setVisible(count == 0);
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
    session().replaceInputs("Remove a planned base", std::move(inputs));
}

} // namespace tablewright
