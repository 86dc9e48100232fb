// SPDX-License-Identifier: MIT
#include "properties/PropertiesPane.h"

#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "properties/PropertyDetail.h"
#include "session/Session.h"
#include "tables/PropertyFacts.h"
#include "widgets/CellTable.h"
#include "widgets/Controls.h"
#include "widgets/EmptyState.h"
#include "widgets/ScrollPanel.h"
#include "widgets/Strings.h"

#include <QAction>
#include <QCheckBox>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollArea>
#include <QScrollBar>
#include <QStackedWidget>

#include <algorithm>
#include <array>
#include <map>

namespace tablewright {
namespace {

constexpr int propertyKeyRole = Qt::UserRole;

Cell propertyValueCell(Session& session, const std::string& key, const PropertySpec* spec)
{
    const Inputs& inputs = session.inputs();
    const auto show = [&](const std::string& text) { return session.show(classifyProperty(key, text)); };
    if (const auto edit = inputs.propertyEdits.find(key); edit != inputs.propertyEdits.end()) {
        return {edit->second ? show(*edit->second) : QObject::tr("removed"), Tone::Accent, TextStyle::Strong,
                Icon::Edit};
    }
    if (const auto stored = inputs.table->properties.find(key); stored != inputs.table->properties.end()) {
        return {show(stored->second)};
    }
    return {spec && spec->defaultValue ? QObject::tr("%1 (default)").arg(qt(*spec->defaultValue))
                                       : QObject::tr("not set"),
            Tone::Muted, TextStyle::Small};
}

enum class PropertyGroup { Stored, Layout, Retention, Statistics, Upgrades, Other };

PropertyGroup groupOfProperty(const Table& table, const std::string& key)
{
    const PropertySpec* spec = specOfProperty(table.format, key);
    const auto mentions = [&](const char* words) { return qt(key).contains(QRegularExpression(words)); };
    if (table.properties.contains(key)) {
        return PropertyGroup::Stored;
    }
    if (!spec || spec->managed || spec->deprecated) {
        return PropertyGroup::Other;
    }
    return spec->need || mentions("min(Reader|Writer)Version")                     ? PropertyGroup::Upgrades
           : mentions("[Rr]etention|[Cc]leanup|checkpointInterval")                ? PropertyGroup::Retention
           : mentions("dataSkipping|Stats")                                        ? PropertyGroup::Statistics
           : mentions("Prefix|FileSize|autoOptimize|[Pp]arquet|compaction|layout") ? PropertyGroup::Layout
                                                                                   : PropertyGroup::Other;
}

QString titleOfGroup(PropertyGroup group)
{
    const std::array titles = {QObject::tr("Set in this table"),
                               QObject::tr("File layout"),
                               QObject::tr("Retention"),
                               QObject::tr("Statistics"),
                               QObject::tr("Upgrades of the protocol, most of them permanent"),
                               QObject::tr("Other")};
    return titles.at(static_cast<std::size_t>(group));
}

QString describeHonouringWriters(const PropertySpec& spec)
{
    QStringList names;
    for (const auto& [writer, support] : spec.writers) {
        if (support == Support::Honours || support == Support::ByVersion) {
            names << qt(writer);
        }
    }
    return names.isEmpty() ? QObject::tr("none known") : names.join(", ");
}

} // namespace

PropertiesPane::PropertiesPane(Session* session, QWidget* parent)
    : Pane(session, parent), m_filter(named(new QLineEdit, "propertyFilter", tr("Filter, or type a new key"))),
      m_onlySet(
          named(new QCheckBox(tr("Only those set")), "propertiesOnlySet", tr("Only the properties that are set"))),
      m_add(makeButton("propertyAdd", tr("Add"), Icon::Add)),

      m_list(named(new CellTable({{tr("Property")}, {tr("Value"), 160}, {tr("Type"), 96}, {tr("Used by"), 140}}),
                   "propertyList", tr("Table properties"))),
      m_detail(new PropertyDetail(session)), m_pages(new QStackedWidget), m_sections(column({}, 0))
{
    named(this, "propertiesPane", tr("Properties"));
    m_filter->setPlaceholderText(m_filter->accessibleName());
    m_filter->addAction(makeIcon(Icon::Search), QLineEdit::LeadingPosition);
    m_filter->setFixedWidth(240);

    m_add->setToolTip(tr("Add the key that is typed in the filter."));

    QScrollArea* side = named(makeScrollPanel(column({m_detail})), "propertyDetail", tr("The selected property"));
    side->setFixedWidth(330);
    m_pages->addWidget(wrap(row({{column({{m_list, 1}, m_sections}, 0), 1}, makeDivider(Qt::Vertical), side}, 0)));
    m_pages->addWidget(new EmptyState(Icon::Search, tr("No property to list"),
                                      tr("Change the filter, or type a whole key and press Enter to add it.")));
    setLayout(column(
        {row({m_filter, m_add, m_onlySet, Slot::spring()}, gap::normal, barMargins), makeDivider(), {m_pages, 1}}, 0));

    const auto refilter = [this] {
        m_selected.clear();
        invalidate();
    };
    connect(m_filter, &QLineEdit::textEdited, this, refilter);
    connect(m_onlySet, &QCheckBox::clicked, this, refilter);
    connect(m_filter, &QLineEdit::returnPressed, this,
            [this] { m_list->topLevelItemCount() > 0 ? m_detail->focusEditor() : editTypedKey(); });
    connect(m_add, &QPushButton::clicked, this, &PropertiesPane::editTypedKey);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &PropertiesPane::presentCurrent);
    connect(m_list, &QTreeWidget::itemActivated, m_detail, &PropertyDetail::focusEditor);
    connect(session, &Session::opened, this, [this] {
        m_selected.clear();
        m_filter->clear();
    });
    addShortcuts();
    markAsMain(m_list);
}

void PropertiesPane::addSection(QWidget* section)
{
    m_sections->addWidget(section);
}

void PropertiesPane::addShortcuts()
{
    auto* remove = new QAction(tr("Remove the property"), m_list);
    remove->setShortcut(QKeySequence::Delete);
    remove->setShortcutContext(Qt::WidgetShortcut);
    m_list->addAction(remove);
    connect(remove, &QAction::triggered, m_detail, &PropertyDetail::removeProperty);
}

void PropertiesPane::selectProperty(const QString& key)
{
    m_selected = key.toStdString();
    m_filter->clear();
    invalidate();
    m_list->scrollToItem(m_list->currentItem());
}

void PropertiesPane::editTypedKey()
{
    if (const QString key = m_filter->text().trimmed(); !key.isEmpty()) {
        selectProperty(key);
        m_detail->focusEditor();
    }
}

/// Stored properties come first, then custom additions, then the catalogue with its obscure keys last. An edit
/// moves no row.
std::vector<std::string> PropertiesPane::listedKeys() const
{
    const Inputs& inputs = session().inputs();
    const Properties& stored = inputs.table->properties;
    const QString filter = m_filter->text().trimmed();
    std::vector<std::string> keys;
    const auto offer = [&](const std::string& key, const PropertySpec* spec) {
        if (key == m_selected || qt(key).contains(filter, Qt::CaseInsensitive) ||
            (spec && qt(spec->meaning).contains(filter, Qt::CaseInsensitive))) {
            keys.push_back(key);
        }
    };

    for (const auto& [key, value] : stored) {
        offer(key, specOfProperty(inputs.table->format, key));
    }
    PropertyEdits added = inputs.propertyEdits;
    if (!m_selected.empty()) {
        added[m_selected];
    }
    for (const auto& [key, value] : added) {
        const PropertySpec* spec = specOfProperty(inputs.table->format, key);
        if (!stored.contains(key) && (!spec || spec->isFamily())) {
            offer(key, spec);
        }
    }
    for (const bool obscure : {false, true}) {
        for (const PropertySpec& spec : propertySpecs(inputs.table->format)) {
            const bool wanted = !m_onlySet->isChecked() || added.contains(spec.name);
            if (wanted && obscure == (spec.managed || spec.deprecated) && !spec.isFamily() &&
                !stored.contains(spec.name)) {
                offer(spec.name, &spec);
            }
        }
    }
    return keys;
}

void PropertiesPane::addPropertyRow(const std::string& key)
{
    const Inputs& inputs = session().inputs();
    const PropertySpec* spec = specOfProperty(inputs.table->format, key);
    const bool isSet = inputs.table->properties.contains(key) || inputs.propertyEdits.contains(key);
    Cell name{shown(key), isSet ? Tone::Plain : Tone::Muted, isSet ? TextStyle::Strong : TextStyle::Body};
    if (const std::vector<const Finding*> findings = findingsOfProperty(session(), key); !findings.empty()) {
        name.icon = iconOf(findings[0]->severity);
        name.iconTone = toneOf(findings[0]->severity);
    }
    QTreeWidgetItem* item =
        m_list->addRow({name,
                        propertyValueCell(session(), key, spec),
                        {spec ? qt(propertyTypeTitle(spec->type)) : tr("custom"), Tone::Muted, TextStyle::Small},
                        {spec ? describeHonouringWriters(*spec) : QString(), Tone::Muted, TextStyle::Small}});
    item->setData(0, propertyKeyRole, qt(key));
    if (key == m_selected || !m_list->currentItem()) {
        m_list->setCurrentItem(item);
    }
}

void PropertiesPane::refresh()
{
    const int scrolled = m_list->verticalScrollBar()->value();
    {
        const QSignalBlocker quiet(m_list);
        m_list->clear();
        std::map<PropertyGroup, std::vector<std::string>> groups;
        for (const std::string& key : listedKeys()) {
            groups[groupOfProperty(*session().inputs().table, key)].push_back(key);
        }
        for (const auto& [group, keys] : groups) {
            QTreeWidgetItem* heading = m_list->addRow(
                {{.text = titleOfGroup(group), .tone = Tone::Muted, .style = TextStyle::SmallStrong, .shaded = true}});
            heading->setFirstColumnSpanned(true);
            heading->setFlags(Qt::NoItemFlags);
            std::ranges::for_each(keys, [this](const std::string& key) { addPropertyRow(key); });
        }
    }
    m_list->doItemsLayout();
    m_list->verticalScrollBar()->setValue(scrolled);
    m_list->scrollToItem(m_list->currentItem());
    m_add->setEnabled(!m_filter->text().trimmed().isEmpty());
    m_pages->setCurrentIndex(m_list->currentItem() ? 0 : 1);
    presentCurrent();
}

void PropertiesPane::presentCurrent()
{
    if (const QTreeWidgetItem* item = m_list->currentItem(); item && !item->isDisabled()) {
        m_selected = item->data(0, propertyKeyRole).toString().toStdString();
        m_detail->present(m_selected);
    }
}

} // namespace tablewright
