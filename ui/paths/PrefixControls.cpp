// SPDX-License-Identifier: MIT
#include "paths/PrefixControls.h"

#include "catalog/PropertyValue.h"
#include "common/Text.h"
#include "session/Session.h"
#include "widgets/Controls.h"
#include "widgets/Label.h"
#include "widgets/Strings.h"

#include <QCheckBox>
#include <QPushButton>
#include <QSpinBox>

#include <algorithm>

namespace tablewright {
namespace {

constexpr std::array<std::string_view, 3> layoutPropertyKeys{randomizePrefixesKey, prefixLengthKey, columnMappingKey};

/// Going back to the default of a property that is not stored leaves no edit behind.
PropertyEdits editUnlessDefault(const Table& table, std::string_view key, const std::string& value)
{
    const bool needless = !table.properties.contains(key) && readDeltaProperty({}, key, Dialect::Spark) == value;
    return {{std::string(key), needless ? std::nullopt : std::optional(value)}};
}

} // namespace

PrefixControls::PrefixControls(Session* session, QWidget* parent)
    : QWidget(parent), m_session(session),
      m_randomize(named(new QCheckBox(tr("Random prefixes")), "randomizePrefixes", tr("Random prefixes"))),
      m_length(named(new QSpinBox, "prefixLength", tr("Prefix length"))),
      m_mapping(new Label({}, TextStyle::Body, Tone::Muted)),
      m_revert(makeButton("revertLayout", tr("Revert"), Icon::Undo))
{
    m_randomize->setToolTip(qt(randomizePrefixesKey));
    m_length->setToolTip(qt(prefixLengthKey));
    m_length->setKeyboardTracking(false);
    m_length->setPrefix(tr("length "));
    m_length->setFixedWidth(104);
    setLayout(row({m_randomize, m_length, m_mapping, m_revert}, gap::wide));
    connect(m_randomize, &QCheckBox::clicked, this, &PrefixControls::setRandomized);
    connect(m_length, &QSpinBox::valueChanged, this, &PrefixControls::setLength);
    connect(m_revert, &QPushButton::clicked, this, &PrefixControls::revert);
}

void PrefixControls::follow()
{
    const Inputs& inputs = m_session->inputs();
    const Properties properties = inputs.properties();
    const auto read = [&](std::string_view key) { return readDeltaProperty(properties, key, Dialect::Spark); };
    const std::string mapping = read(columnMappingKey).value_or("");
    const int length = parseInteger<int>(read(prefixLengthKey).value_or("")).value_or(0);

    const QSignalBlocker quiet(m_length);
    m_randomize->setChecked(read(randomizePrefixesKey) == "true");
    m_length->setRange(std::min(length, 1), std::max(length, 255));
    m_length->setSpecialValueText(length == 0 ? tr("invalid") : QString());
    m_length->setValue(length);
    m_length->setEnabled(m_randomize->isChecked() || mapping != "none");
    m_mapping->setText(tr("Column mapping: %1").arg(read(columnMappingKey) ? qt(mapping) : tr("invalid")));
    m_revert->setVisible(std::ranges::any_of(layoutPropertyKeys,
                                             [&](std::string_view key) { return inputs.propertyEdits.contains(key); }));
}

void PrefixControls::setRandomized(bool on)
{
    const Inputs& inputs = m_session->inputs();
    Change change{.properties = editUnlessDefault(*inputs.table, randomizePrefixesKey, on ? "true" : "false")};
    const bool mapped = readDeltaProperty(inputs.properties(), columnMappingKey, Dialect::Spark) != "none";
    if (!on && !mapped && !inputs.table->properties.contains(prefixLengthKey)) {
        change.properties.emplace(prefixLengthKey, std::nullopt); // A length that was only being tried has no use now.
    }
    m_session->apply(on ? tr("Switch on random prefixes") : tr("Switch off random prefixes"), change);
}

void PrefixControls::setLength(int length)
{
    m_session->apply(
        tr("Set the prefix length to %1").arg(length),
        {.properties = editUnlessDefault(*m_session->inputs().table, prefixLengthKey, std::to_string(length))});
}

void PrefixControls::revert()
{
    const Properties& stored = m_session->inputs().table->properties;
    Change change;
    for (const std::string_view key : layoutPropertyKeys) {
        change.properties.emplace(key, valueAmong(stored, key));
    }
    m_session->apply(tr("Revert the layout properties"), change);
}

} // namespace tablewright
