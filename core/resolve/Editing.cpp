// SPDX-License-Identifier: MIT
#include "resolve/Editing.h"

#include "catalog/Secrecy.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace tablewright {
namespace {

/// One layer and the edits that it is about to get, in the flat map's keys.
class LayerDraft {
public:
    explicit LayerDraft(Layer layer) : m_layer(std::move(layer)), m_prefix(scopedKey(m_layer.base, "")) {}

    const Layer& layer() const { return m_layer; }
    bool canHold(std::string_view key) const { return m_layer.enabled && key.starts_with(m_prefix); }
    bool canGain(std::string_view key) const
    {
        return canHold(key) && m_layer.document->canHold(key.substr(m_prefix.size()));
    }

    /// Takes up the text that an edit to another layer has made, if both had the same text of one file.
    void follow(const Layer& before, const Layer& after)
    {
        if (!m_layer.path.empty() && m_layer.path == before.path &&
            m_layer.document->bytes() == before.document->bytes()) {
            m_layer.document = m_layer.document->reread(after.document->bytes());
        }
    }

    /// Null where it lacks the key.
    const std::string* valueOf(const std::string& key) const
    {
        if (!canHold(key)) {
            return nullptr;
        }
        if (const auto edited = m_edited.find(key); edited != m_edited.end()) {
            return edited->second ? &*edited->second : nullptr;
        }
        const Entry* entry = m_layer.document->find(local(key));
        return entry ? &entry->value.reveal() : nullptr;
    }

    bool holdsNull(const std::string& key) const { return canHold(key) && m_layer.document->holdsNull(local(key)); }

    bool holdsScope(std::optional<BaseId> base)
    {
        if (!m_scopes) {
            m_scopes.emplace();
            for (const Entry& entry : m_layer.document->entries()) {
                m_scopes->insert(m_layer.base ? m_layer.base : splitScope(entry.key).base);
            }
        }
        return m_scopes->contains(base);
    }

    void set(const std::string& key, const std::string& value)
    {
        m_edits.push_back(KeyEdit::set(local(key), value));
        m_edited[key] = value;
    }

    void unset(const std::string& key)
    {
        m_edits.push_back(KeyEdit::unset(local(key)));
        m_edited[key] = std::nullopt;
    }

    void rename(const std::string& key, const std::string& to)
    {
        m_edits.push_back(KeyEdit::rename(local(key), local(to)));
        m_edited[to] = std::string(*valueOf(key));
        m_edited[key] = std::nullopt;
    }

    /// Makes the edits where its form is written back, and says whether it did.
    bool editInPlace()
    {
        if (m_edits.empty() || !m_layer.document->isEditable()) {
            return false;
        }
        m_layer.document = m_layer.document->edited(std::exchange(m_edits, {}));
        return true;
    }

    void appendTo(std::vector<Layer>& layers) const
    {
        layers.push_back(m_layer);
        if (m_edits.empty()) {
            return;
        }
        // A layer above can override keys but not remove them; for that, a copy has to take this one's place.
        std::vector<std::pair<std::string, std::string>> pairs;
        if (std::ranges::any_of(m_edits, [](const KeyEdit& edit) { return edit.kind != KeyEdit::Kind::Set; })) {
            layers.back().enabled = false;
            for (const Entry& entry : m_layer.document->entries()) {
                pairs.emplace_back(entry.key, entry.value.reveal());
            }
        }
        DocumentPtr above = Document::fromPairs("edits to " + m_layer.document->name(), pairs);
        std::vector<KeyEdit> edits = m_edits;
        std::erase_if(edits, [this](const KeyEdit& edit) {
            return edit.kind == KeyEdit::Kind::Unset && holdsNull(m_prefix + edit.key);
        });
        layers.push_back({.document = above->edited(edits), .base = m_layer.base, .vended = m_layer.vended});
    }

private:
    std::string local(const std::string& key) const { return key.substr(m_prefix.size()); }

    Layer m_layer;
    std::string m_prefix;
    std::vector<KeyEdit> m_edits;
    std::unordered_map<std::string, std::optional<std::string>> m_edited;
    std::optional<std::unordered_set<std::optional<BaseId>>> m_scopes;
};

class StackDraft {
public:
    StackDraft(const std::vector<Layer>& layers, std::string into)
        : m_drafts(layers.begin(), layers.end()), m_into(std::move(into))
    {
    }

    void set(const std::string& key, const std::string& value)
    {
        LayerDraft* holder = holderOf(key);
        (holder ? *holder : homeFor(key, classifyValue(key, value).isSecret())).set(key, value);
    }

    void unset(const std::string& key)
    {
        for (LayerDraft& draft : m_drafts) {
            if (draft.valueOf(key) || draft.holdsNull(key)) {
                draft.unset(key);
            }
        }
    }

    void rename(const std::string& key, const std::string& to)
    {
        LayerDraft* holder = holderOf(key);
        if (!holder || key == to) {
            return;
        }
        if (!holder->canGain(to)) {
            const std::string value = *holder->valueOf(key);
            unset(key);
            set(to, value);
            return;
        }
        for (LayerDraft& draft : m_drafts) {
            if (draft.valueOf(key) && draft.canGain(to)) {
                draft.rename(key, to);
            } else if (draft.valueOf(key)) {
                draft.unset(key);
            } else if (&draft > holder && draft.valueOf(to)) {
                draft.unset(to);
            }
        }
    }

    std::vector<Layer> finish()
    {
        for (LayerDraft& draft : m_drafts) {
            const Layer before = draft.layer();
            if (draft.editInPlace()) {
                std::ranges::for_each(m_drafts, [&](LayerDraft& other) { other.follow(before, draft.layer()); });
            }
        }
        std::vector<Layer> layers;
        for (const LayerDraft& draft : m_drafts) {
            draft.appendTo(layers);
        }
        return layers;
    }

private:
    LayerDraft* holderOf(const std::string& key)
    {
        const auto found = std::find_if(m_drafts.rbegin(), m_drafts.rend(),
                                        [&key](const LayerDraft& draft) { return draft.valueOf(key) != nullptr; });
        return found == m_drafts.rend() ? nullptr : &*found;
    }

    /// The layer for a new key: the one that was asked for, else one that a refresh will not replace, that is a file,
    /// that has secrets if the key is one, that has keys of the same scope.
    LayerDraft& homeFor(const std::string& key, bool isSecret)
    {
        const std::optional<BaseId> base = splitScope(key).base;
        LayerDraft* best = nullptr;
        int bestMerit = 0;
        for (LayerDraft& draft : m_drafts) {
            const Layer& layer = draft.layer();
            const bool isFile = !layer.path.empty();
            if (!draft.canGain(key) || !layer.document->isEditable() || (layer.vended && !isFile)) {
                continue;
            }
            const int merit = (layer.document->name() == m_into ? 16 : 0) + (layer.vended ? 0 : 8) + (isFile ? 4 : 0) +
                              (isSecret && layer.document->holdsSecret() ? 2 : 0) + (draft.holdsScope(base) ? 1 : 0);
            if (merit >= bestMerit) {
                best = &draft;
                bestMerit = merit;
            }
        }
        return best ? *best : m_drafts.emplace_back(Layer{.document = Document::fromPairs("edits", {})});
    }

    std::vector<LayerDraft> m_drafts;
    std::string m_into;
};

} // namespace

Inputs applyChange(const Inputs& inputs, const Change& change)
{
    StackDraft stack(inputs.layers, change.into);
    for (const KeyEdit& edit : change.keys) {
        switch (edit.kind) {
        case KeyEdit::Kind::Set:
            stack.set(edit.key, edit.text);
            break;
        case KeyEdit::Kind::Unset:
            stack.unset(edit.key);
            break;
        case KeyEdit::Kind::Rename:
            stack.rename(edit.key, edit.text);
            break;
        }
    }
    Inputs changed = inputs;
    changed.layers = stack.finish();
    for (const auto& [key, value] : change.properties) {
        if (value == valueAmong(inputs.table->properties, key)) {
            changed.propertyEdits.erase(key);
        } else {
            changed.propertyEdits[key] = value;
        }
    }
    return changed;
}

} // namespace tablewright
