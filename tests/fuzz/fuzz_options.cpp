// SPDX-License-Identifier: MIT
#include "Fuzz.h"
#include "options/Document.h"

#include <array>

using namespace tablewright;

namespace {

DocumentPtr parseWithFirstChoice(const std::string& name, const std::string& bytes)
{
    try {
        return Document::parse(name, bytes);
    } catch (const ChoiceNeeded& choice) {
        return Document::parse(name, bytes, choice.choices().at(0));
    }
}

} // namespace

/// Reads the input as an option file, under an extension that its length picks, and edits it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    constexpr std::array names{"f", "f.json", "f.yaml", "f.toml", "f.env", "f.properties", "f.conf"};
    try {
        const DocumentPtr document =
            parseWithFirstChoice(names.at(size % names.size()), std::string(fuzzText(data, size)));
        if (document->isEditable() && !document->entries().empty()) {
            const std::string& key = document->entries().back().key;
            const std::string text = "it's \"new\" # \\ ü";
            const DocumentPtr edited = document->edited({KeyEdit::set(key, text)});
            fuzzRequire(edited->find(key) != nullptr && edited->find(key)->value.reveal() == text);
            fuzzRequire(document->edited({KeyEdit::unset(key)})->find(key) == nullptr);
        }
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
