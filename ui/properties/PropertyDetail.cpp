// SPDX-License-Identifier: MIT
#include "properties/PropertyDetail.h"

#include "catalog/Secrecy.h"
#include "problems/ProblemActions.h"
#include "properties/PropertyEditor.h"
#include "session/Session.h"
#include "tables/PropertyFacts.h"
#include "widgets/Controls.h"
#include "widgets/Label.h"
#include "widgets/Strings.h"

#include <QPushButton>

#include <algorithm>

namespace tablewright {
namespace {

QString describePropertyFacts(const PropertySpec& spec)
{
    QStringList facts{capitalised(qt(propertyTypeTitle(spec.type)))};
    facts << (spec.defaultValue ? QObject::tr("default %1").arg(qt(*spec.defaultValue)) : QObject::tr("no default"));
    if (spec.need) {
        facts << QObject::tr("needs the %1 feature").arg(qt(spec.need->features.front()));
    }
    if (spec.deprecated) {
        facts << QObject::tr("deprecated");
    }
    return facts.join(" · ");
}

Icon supportIcon(Support support)
{
    switch (support) {
    case Support::Honours:
        return Icon::Tick;
    case Support::RejectsKey:
    case Support::CannotWrite:
        return Icon::Warning;
    case Support::ParsesOnly:
    case Support::Ignores:
        return Icon::Close;
    default:
        return Icon::Unknown;
    }
}

} // namespace

std::vector<const Finding*> findingsOfProperty(const Session& session, std::string_view key)
{
    std::vector<const Finding*> found;
    for (const Finding& finding : session.findings()) {
        if (finding.aboutProperty && !finding.waived && finding.names(key)) {
            found.push_back(&finding);
        }
    }
    return found;
}

PropertyDetail::PropertyDetail(Session* session, QWidget* parent)
    : QWidget(parent), m_session(session), m_name(Label::paragraph({}, Tone::Plain, TextStyle::Heading)),
      m_facts(Label::paragraph({}, Tone::Muted, TextStyle::Small)), m_meaning(Label::paragraph({}, Tone::Plain)),
      m_editor(new PropertyEditor), m_state(Label::paragraph({}, Tone::Muted, TextStyle::Small)),
      m_revert(makeButton("propertyRevert", tr("Revert"), Icon::Undo)),
      m_remove(makeButton("propertyRemove", tr("Remove"), Icon::Remove)), m_findings(column({})), m_writers(column({}))
{
    m_name->setObjectName("propertyName");
    m_state->setObjectName("propertyState");
    setLayout(
        column({column({m_name, m_facts}, 2), m_meaning, column({m_editor, row({{m_state, 1}, m_revert, m_remove})}),
                m_findings, m_writers, Slot::spring()},
               gap::wide, {gap::section, gap::wide, gap::section, gap::wide}));

    connect(m_editor, &PropertyEditor::chosen, this,
            [this](const QString& value) { m_session->attempt([&] { edit(tr("Set %1"), m_session->typed(value)); }); });
    connect(m_revert, &QPushButton::clicked, this,
            [this] { edit(tr("Revert %1"), valueAmong(m_session->inputs().table->properties, m_key)); });
    connect(m_remove, &QPushButton::clicked, this, &PropertyDetail::removeProperty);
}

void PropertyDetail::present(const std::string& key)
{
    const bool isTyping = std::exchange(m_key, key) == key && m_editor->hasUnfinishedText();
    const PropertySpec* spec = specOfProperty(m_session->inputs().table->format, key);
    m_name->setText(shown(key));
    m_facts->setText(spec ? describePropertyFacts(*spec) : tr("Text"));
    m_meaning->setText(spec ? qt(spec->meaning) : tr("A custom property. Writers keep it and do nothing with it."));
    if (!isTyping) {
        presentValue(spec);
    }
    presentFindings();
    presentWriters(spec);
}

void PropertyDetail::focusEditor()
{
    m_editor->setFocus(Qt::OtherFocusReason);
}

void PropertyDetail::removeProperty()
{
    if (m_remove->isVisibleTo(this)) {
        edit(tr("Remove %1"), std::nullopt);
    }
}

void PropertyDetail::presentValue(const PropertySpec* spec)
{
    const Inputs& inputs = m_session->inputs();
    const std::optional<std::string> stored = valueAmong(inputs.table->properties, m_key);
    const std::optional<std::string> value = valueAmong(inputs.properties(), m_key);
    const bool managed = spec && spec->managed;
    m_editor->present(spec, value,
                      classifyProperty(m_key, value.value_or("")).isSecret() && !m_session->masker().reveals());
    m_editor->setEnabled(!managed);
    m_revert->setVisible(value != stored);
    m_remove->setVisible(value && stored && !managed);

    if (value != stored) {
        m_state->setState(
            Icon::Edit, Tone::Accent,
            stored ? tr("Not applied yet. The table has %1.").arg(m_session->show(classifyProperty(m_key, *stored)))
                   : tr("Not applied yet. The table does not have it."));
    } else if (managed) {
        m_state->setState(Icon::Lock, Tone::Muted, tr("Writers maintain this property."));
    } else {
        m_state->setState(Icon::None, Tone::Muted,
                          stored ? tr("As stored in the table.") : tr("Not set in the table."));
    }
}

void PropertyDetail::presentFindings()
{
    clearLayout(m_findings);
    for (const Finding* finding : findingsOfProperty(*m_session, m_key)) {
        Label* message = Label::paragraph(shown(finding->message), toneOf(finding->severity), TextStyle::Small);
        message->setIcon(iconOf(finding->severity));
        m_findings->addWidget(message);
        if (!finding->fix) {
            continue;
        }
        const Fix fix = *finding->fix;
        const bool respells = fix.change.properties.size() == 1 && fix.change.properties.begin()->second;
        QPushButton* button = makeButton(
            "propertyFix", respells ? tr("Write it so that all writers agree") : tr("Correct the key"), Icon::Fix);
        button->setToolTip(plainTip(shown(fix.description)));
        connect(button, &QPushButton::clicked, this, [this, fix] { askToFix(this, m_session, fix); });
        m_findings->addLayout(row({button, Slot::spring()}, 0, {18, 0, 0, 0}));
    }
}

void PropertyDetail::presentWriters(const PropertySpec* spec)
{
    clearLayout(m_writers);
    if (!spec) {
        return;
    }
    m_writers->addWidget(makeDivider());
    m_writers->addWidget(new Label(tr("Writers"), TextStyle::Caption, Tone::Muted));
    QBoxLayout* list = column({}, gap::tight);
    for (const auto& [writer, support] : spec->writers) {
        const bool honours = support == Support::Honours;
        Label* line =
            Label::paragraph(qt(Engine::named(writer).value().writerTitle()) + ' ' + qt(describeSupport(support)),
                             honours ? Tone::Plain : Tone::Muted);
        line->setIcon(supportIcon(support));
        list->addWidget(line);
    }
    m_writers->addLayout(list);
    if (!spec->note.empty()) {
        m_writers->addWidget(Label::paragraph(qt(spec->note), Tone::Muted, TextStyle::Small));
    }
}

void PropertyDetail::edit(const QString& title, std::optional<std::string> value)
{
    m_session->apply(title.arg(shown(m_key)), {.properties = {{m_key, std::move(value)}}});
}

} // namespace tablewright
