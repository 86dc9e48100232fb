// SPDX-License-Identifier: MIT
#pragma once

#include "resolve/Editing.h"

#include <QWidget>

class QBoxLayout;
class QPushButton;

namespace tablewright {

class Label;
class PropertyEditor;
class Session;
struct Finding;

/// The findings that name a property and are not waived, the worst first.
std::vector<const Finding*> findingsOfProperty(const Session& session, std::string_view key);

/// One property: what it means, its editor, its findings with their fixes, and what each writer does with it.
class PropertyDetail : public QWidget {
    Q_OBJECT

public:
    explicit PropertyDetail(Session* session, QWidget* parent = nullptr);

    void present(const std::string& key);
    void focusEditor();
    void removeProperty();

private:
    void presentValue(const PropertySpec* spec);
    void presentFindings();
    void presentWriters(const PropertySpec* spec);
    void edit(const QString& title, std::optional<std::string> value);

    Session* m_session;
    std::string m_key;
    Label* m_name;
    Label* m_facts;
    Label* m_meaning;
    PropertyEditor* m_editor;
    Label* m_state;
    QPushButton* m_revert;
    QPushButton* m_remove;
    QBoxLayout* m_findings;
    QBoxLayout* m_writers;
};

} // namespace tablewright
