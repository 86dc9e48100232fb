// SPDX-License-Identifier: MIT
#include "properties/PropertiesPane.h"

#include "catalog/Secrecy.h"
#include "common/Text.h"
#include "properties/EditCopier.h"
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
#include <QScrollArea>
#include <QScrollBar>
#include <QStackedWidget>

#include <algorithm>

namespace tablewright {
namespace {

constexpr int propertyKeyRole = Qt::UserRole;

Cell propertyValueCell(Session& session, const std::string& key, const PropertySpec* spec)
{
    const Inputs& inputs = session.inputs();
    const auto show = [&](const std::string& text) { return session.show(classifyProperty(key, text)); };
    if (const auto edit = inputs.propertyEdits.find(key); edit != inputs.propertyEdits.end()) {
        return {edit->second ? show(*edit->second) : "removed", Tone::Accent, TextStyle::Strong, Icon::Edit};
    }
    if (const auto stored = inputs.table->properties.find(key); stored != inputs.table->properties.end()) {
        return {show(stored->second)};
    }
    return {spec && spec->defaultValue ? QString("%1 (default)").arg(qt(*spec->defaultValue)) : "not set", Tone::Muted,
            TextStyle::Small};
}

QString describeHonouringWriters(const PropertySpec& spec)
{
    QStringList names;
    for (const auto& [writer, support] : spec.writers) {
        if (support == Support::Honours || support == Support::ByVersion) {
            names << qt(writer);
        }
    }
    return names.isEmpty() ? "none known" : names.join(", ");
}

} // namespace

PropertiesPane::PropertiesPane(Session* session, QWidget* parent)
    : Pane(session, parent), m_filter(named(new QLineEdit, "propertyFilter", "Filter, or type a new key")),
      m_onlySet(named(new QCheckBox("Only those set"), "propertiesOnlySet", "Only the properties that are set")),
      m_add(makeButton("propertyAdd", "Add", Icon::Add)),
      m_pending(new Label({}, TextStyle::SmallStrong, Tone::Accent)),
      m_list(named(new CellTable({{"Property"}, {"Value", 160}, {"Type", 96}, {"Honoured by", 140}}), "propertyList",
                   "Table properties")),
      m_detail(new PropertyDetail(session)), m_pages(new QStackedWidget)
{
    named(this, "propertiesPane", "Properties");
    m_filter->setPlaceholderText(m_filter->accessibleName());
    m_filter->addAction(makeIcon(Icon::Search), QLineEdit::LeadingPosition);
    m_filter->setFixedWidth(240);
    m_pending->setPill(true);
    m_add->setToolTip("Add the key that is typed in the filter.");

    QScrollArea* side = named(makeScrollPanel(column({m_detail})), "propertyDetail", "The selected property");
    side->setFixedWidth(330);
    m_pages->addWidget(wrap(row({{m_list, 1}, makeDivider(Qt::Vertical), side}, 0)));
    m_pages->addWidget(new EmptyState(Icon::Search, "No property to list",
                                      "Change the filter, or type a whole key and press Enter to add it."));
    setLayout(
        column({row({m_filter, m_add, m_onlySet, Slot::spring(), m_pending, new EditCopier(session, "properties")},
                    gap::normal, barMargins),
                makeDivider(),
                {m_pages, 1}},
               0));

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
}

void PropertiesPane::addShortcuts()
{
    auto* remove = new QAction("Remove the property", m_list);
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
                        {spec ? qt(propertyTypeTitle(spec->type)) : "custom", Tone::Muted, TextStyle::Small},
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
        for (const std::string& key : listedKeys()) {
            addPropertyRow(key);
        }
    }
    m_list->doItemsLayout();
    m_list->verticalScrollBar()->setValue(scrolled);
    m_list->scrollToItem(m_list->currentItem());
    const std::size_t edits = session().inputs().propertyEdits.size();
    m_pending->setText(qt(counted(edits, "pending edit")));
    m_pending->setVisible(edits > 0);
    m_add->setEnabled(!m_filter->text().trimmed().isEmpty());
    m_pages->setCurrentIndex(m_list->currentItem() ? 0 : 1);
    presentCurrent();
}

void PropertiesPane::presentCurrent()
{
    if (const QTreeWidgetItem* item = m_list->currentItem()) {
        m_selected = item->data(0, propertyKeyRole).toString().toStdString();
        m_detail->present(m_selected);
    }
}

} // namespace tablewright
