// SPDX-License-Identifier: MIT
#include "rules/FixSafety.h"

#include "catalog/Values.h"
#include "common/Text.h"
#include "common/Uri.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> starts)
{
    return std::ranges::any_of(starts, [text](std::string_view start) { return text.starts_with(start); });
}

class SafetyReview {
public:
    SafetyReview(const Resolution& resolution, const Change& change) : m_resolution(resolution), m_change(change) {}

    std::string cautionAbout(const KeyEdit& edit) const
    {
        const Assignment* old = m_resolution.find(edit.key);
        if (edit.kind != KeyEdit::Kind::Set && old != nullptr) {
            if (std::string caution = aboutTakingAway(*old); !caution.empty()) {
                return caution;
            }
        }
        if (edit.kind == KeyEdit::Kind::Set) {
            return old == nullptr ? aboutAdding(edit.key, edit.text) : "";
        }
        const bool renamesIntoUse = edit.kind == KeyEdit::Kind::Rename && old != nullptr && !isRead(*old);
        return renamesIntoUse && !isSetAgain(edit.text) ? aboutAdding(edit.text, old->value.reveal()) : "";
    }

private:
    bool isRead(const Assignment& key) const
    {
        return std::ranges::any_of(m_resolution.providers(),
                                   [&](const ResolvedStore* store) { return m_resolution.specOf(*store, key); });
    }

    bool isSetAgain(const std::string& key) const
    {
        return std::ranges::any_of(
            m_change.keys, [&](const KeyEdit& edit) { return edit.kind == KeyEdit::Kind::Set && edit.key == key; });
    }

    std::string_view formOf(const Assignment& key) const
    {
        for (const Layer& layer : m_resolution.inputs().layers) {
            if (layer.document->name() == key.file) {
                return layer.document->formTitle();
            }
        }
        return {};
    }

    bool hasKeyIdBeside(const Assignment& key) const
    {
        return std::ranges::any_of(m_resolution.flatMap(), [&key](const Assignment* other) {
            const std::string name = toLower(other->name);
            return other->base == key.base &&
                   (name == "key" || name.ends_with("access_key") || name.ends_with("access_key_id"));
        });
    }

    /// A key that no store reads may be read by something else that shares its file.
    std::string aboutTakingAway(const Assignment& key) const
    {
        if (isRead(key)) {
            return {};
        }
        const std::string name = toLower(key.name);
        const std::string_view form = formOf(key);
        if (form.starts_with("Spark") && startsWithAny(name, {"fs.", "spark."}) &&
            !m_resolution.reader().has("hadoop")) {
            return fmt::format("Spark reads {}, and its jobs would lose {}.", fileName(key.file), key.key);
        }
        const bool isVariable =
            form == ".env" || form.starts_with("Kubernetes") || (key.value.isSecret() && key.name == toUpper(key.name));
        const bool namesStorage =
            startsWithAny(name, {"aws", "azure", "google", "gcs", "s3", "base"}) || contains(name, ".");
        const bool isLogin = name == "username" || name == "password" ||
                             ((name == "secret" || name == "secret_key") && !hasKeyIdBeside(key));
        if (isLogin || (isVariable && !key.base && (!namesStorage || contains(name, "connection_string")))) {
            return fmt::format("{} may be the application's own setting, which it would lose.", key.key);
        }
        return {};
    }

    /// Whether plain HTTP is needed, and only to reach this machine.
    bool servesOnlyLoopback(std::optional<BaseId> scope) const
    {
        bool needed = false;
        for (const ResolvedStore& store : m_resolution.stores()) {
            const std::optional<Value>& endpoint = store.connection.endpoint;
            if ((!scope || store.id.base == scope) && endpoint && Uri::parse(endpoint->reveal()).scheme == "http") {
                if (!isLoopback(store.connection.host)) {
                    return false;
                }
                needed = true;
            }
        }
        return needed;
    }

    std::string aboutAdding(const std::string& key, const std::string& value) const
    {
        const auto [scope, written] = splitScope(key);
        const std::string name = toLower(written);
        if (value.empty() && name.ends_with("token")) {
            return "An empty token is still sent, and some servers, such as R2, refuse the request.";
        }
        const bool switchesOn = parseOptionBoolean(value) == true;
        if (switchesOn && name.ends_with("allow_invalid_certificates")) {
            return "Anyone on the way to the server could then pose as it.";
        }
        if (switchesOn && name.ends_with("allow_http") && !servesOnlyLoopback(scope)) {
            return "Requests and data would then cross the network unencrypted.";
        }
        return {};
    }

    const Resolution& m_resolution;
    const Change& m_change;
};

} // namespace

std::string cautionAbout(const Resolution& resolution, const Change& change)
{
    const SafetyReview review(resolution, change);
    for (const KeyEdit& edit : change.keys) {
        if (std::string caution = review.cautionAbout(edit); !caution.empty()) {
            return caution;
        }
    }
    return {};
}

bool isLoopback(std::string_view host)
{
    const std::string_view name = host.substr(0, host.starts_with('[') ? host.find(']') + 1 : host.find(':'));
    return name == "localhost" || name == "[::1]" ||
           (name.starts_with("127.") && name.find_first_not_of("0123456789.") == std::string_view::npos);
}

} // namespace tablewright
