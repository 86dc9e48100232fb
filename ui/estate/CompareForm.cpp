// SPDX-License-Identifier: MIT
#include "estate/CompareForm.h"

#include "access/Consent.h"
#include "catalog/Secrecy.h"
#include "export/Diff.h"
#include "session/Jobs.h"
#include "session/Session.h"
#include "widgets/Controls.h"
#include "widgets/Form.h"
#include "widgets/ItemList.h"
#include "widgets/Strings.h"

#include <QCoreApplication>
#include <QLineEdit>
#include <QPointer>
#include <QPushButton>

namespace tablewright {
namespace {

class TableComparison : public ItemList {
    Q_DECLARE_TR_FUNCTIONS(tablewright::TableComparison)

public:
    explicit TableComparison(Session* session)
        : ItemList("comparison", tr("Differences"), {tr("What differs"), tr("This table"), tr("The other")}),
          m_session(session)
    {
        setFrameShape(QFrame::StyledPanel);
        setMinimumHeight(12 * tablewright::rowHeight);
    }

    void present(const Resolution& other)
    {
        const Resolution& own = *m_session->resolution();
        const Difference difference = compare(own, other, m_session->now(), Pairing::ByName);
        begin();
        m_heading.clear();
        for (const auto* changes : {&difference.structure, &difference.properties}) {
            for (const auto& [key, was, is] : *changes) {
                const auto value = [&key = key](const auto& text) {
                    return text ? std::optional(classifyProperty(key, *text)) : std::nullopt;
                };
                add(tr("The table"), key, value(was), value(is));
            }
        }
        for (const OptionChange& change : difference.options) {
            add(tr("Options of %1").arg(shown(describePair(change.pair, own, other))), change.key, change.before,
                change.after);
        }
        for (const auto& [heading, findings] : {std::pair{tr("Problems of this table alone"), &difference.resolved},
                                                {tr("Problems of the other alone"), &difference.appeared}}) {
            for (const Finding& finding : *findings) {
                head(heading);
                addLine({iconOf(finding.severity), toneOf(finding.severity), shown(finding.title)});
            }
        }
        if (m_heading.isEmpty()) {
            addLine({Icon::Good, Tone::Good, tr("They have the same protocol, properties, bases and options.")});
        }
        finish();
    }

private:
    void head(const QString& heading)
    {
        if (std::exchange(m_heading, heading) != heading) {
            addHeading(plainCell(heading));
        }
    }

    void add(const QString& heading, const std::string& key, const std::optional<Value>& own,
             const std::optional<Value>& other)
    {
        const auto cell = [this](const std::optional<Value>& value) {
            return value ? plainCell(m_session->show(*value)) : quietCell(tr("not set"));
        };
        head(heading);
        addRow({plainCell(shown(key)), cell(own), cell(other)});
    }

    Session* m_session;
    QString m_heading;
};

} // namespace

void showCompareForm(QWidget* parent, Session* session, Jobs* jobs, Preferences* preferences)
{
    auto* form =
        new Form(parent, "compareForm", QObject::tr("Compare with another table"),
                 QObject::tr("A workspace brings its own options, and a table gets this one's. Bases are paired by "
                             "name, and the rest by id."));
    auto* field = named(new QLineEdit, "otherTable", QObject::tr("The other"));
    field->setPlaceholderText(QObject::tr("A folder, a bucket address, or production.tablewright.json"));
    QPushButton* start = makeButton("compareNow", QObject::tr("Compare"));
    form->addField("", QObject::tr("The other"), wrap(row({{field, 1}, start})));
    auto* list = new TableComparison(session);
    form->addBody(list, 1);
    form->offerOnlyClose();
    const auto refused = [alive = QPointer(form)](const std::exception& error) {
        if (alive) {
            alive->showError(capitalised(shown(error.what())));
        }
    };
    const auto read = [=, alive = QPointer(form)](OpenPlan plan, bool ambient) {
        plan.consented = true;
        plan.policy.ambient = ambient;
        jobs->run(
            "other table", QObject::tr("Reading the other table"),
            [plan](Progress& progress) { return openWorkspace(plan, progress); },
            [=](const Workspace& other) {
                if (alive) {
                    form->showError({});
                    list->present(Resolution(other.inputs));
                }
            },
            refused);
    };
    QObject::connect(start, &QPushButton::clicked, form, [=] {
        try {
            OpenRequest request = requestToOpen(textOf(field));
            request.layers = request.workspace.empty() ? session->inputs().layers : std::vector<Layer>();
            const OpenPlan plan = planOpen(request);
            if (plan.contacts.empty()) {
                read(plan, false);
            } else if (session->permits(QObject::tr("connects"))) {
                askToConnect(form, session, preferences, plan.contacts, [=](bool ambient) { read(plan, ambient); });
            }
        } catch (const Error& error) {
            refused(error);
        }
    });
    start->setDefault(true);
    form->present(820);
}

} // namespace tablewright
