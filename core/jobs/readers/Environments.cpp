// SPDX-License-Identifier: MIT
// The variables that a Compose service or a Kubernetes container runs with.
#include "jobs/readers/Readers.h"

#include "catalog/Secrecy.h"
#include "common/Encoding.h"
#include "common/Log.h"
#include "common/Paths.h"
#include "common/Text.h"
#include "common/Uri.h"

#include <QDir>

#include <fmt/core.h>

#include <deque>

namespace tablewright::readers {
namespace {

JobOption unknownVariable(std::string name, std::string expression, SourcePlace place)
{
    return {.key = std::move(name),
            .kind = JobOption::Kind::RunTime,
            .expression = std::move(expression),
            .sites = {{place}}};
}

class EnvironmentReader {
public:
    EnvironmentReader(Repository& repository, const SourceFile& file)
        : m_repository(repository), m_data(m_files.emplace_back(file))
    {
    }

    std::vector<Job> read(std::string_view path)
    {
        for (const Node* document : m_data.documents()) {
            if (!document->textOf("apiVersion").empty()) {
                readWorkload(*document, std::string(textAt(m_data, document, {"metadata", "name"})), 0);
            }
            for (const Node* service : m_data.membersOf(m_data.at(document, {"services"}))) {
                readService(*service);
            }
            const Node* node = path.empty() ? nullptr : document;
            for (const std::string_view name : split(path, '.')) {
                const auto index =
                    node != nullptr && node->kind == Node::Kind::List ? parseInteger<std::size_t>(name) : std::nullopt;
                node = index && *index < node->children.size() ? &node->children[*index]->resolved()
                                                               : m_data.at(node, {name});
            }
            if (node != nullptr && node->kind == Node::Kind::List) {
                putVariables(node, start(std::string(path), *node));
            }
        }
        return std::move(m_jobs);
    }

private:
    static std::string_view textAt(const DataFile& data, const Node* node, std::initializer_list<std::string_view> path)
    {
        node = data.at(node, path);
        return node != nullptr ? std::string_view(node->text) : std::string_view();
    }

    Job& start(const std::string& name, const Node& node)
    {
        return m_jobs.emplace_back(
            Job{.name = name, .selection = name, .place = {&m_data.file(), {node.begin, node.begin}}});
    }

    void readService(const Node& service)
    {
        const bool isService = m_data.at(&service, {"image"}) != nullptr || m_data.at(&service, {"build"}) != nullptr ||
                               m_data.at(&service, {"environment"}) != nullptr ||
                               m_data.at(&service, {"env_file"}) != nullptr;
        if (!isService || service.key.empty()) {
            return;
        }
        Job& job = start(service.key, service);
        job.openEnded = m_data.at(&service, {"extends"}) != nullptr;
        const Node* files = m_data.at(&service, {"env_file"});
        for (const Node* each :
             files == nullptr || files->kind == Node::Kind::List ? m_data.membersOf(files) : std::vector{files}) {
            putEnvFile(std::string(each->isMap() ? each->textOf("path") : each->resolved().text), job);
        }
        putVariables(m_data.at(&service, {"environment"}), job);
    }

    void putEnvFile(const std::string& name, Job& job)
    {
        const std::vector<std::string> folders = m_repository.foldersAround(m_data.file());
        const SourceFile* file =
            folders.empty() ? nullptr : m_repository.find(absolutePathOf(joinPath(folders.front(), name)));
        if (file == nullptr) {
            job.openEnded = true;
            return;
        }
        const DocumentPtr variables = Document::parse(file->name(), file->bytes());
        for (const Entry& entry : variables->entries()) {
            const std::size_t line = file->source().startOfLine(std::max(entry.line, 1));
            JobOption option = writtenOption(entry.key, entry.value.reveal(), {{file, {line, line}}});
            option.literal = {};
            job.put(std::move(option));
        }
    }

    /// A map, a list of NAME=VALUE, or Kubernetes' list of names and values.
    void putVariables(const Node* variables, Job& job)
    {
        for (const Node* member : m_data.membersOf(variables)) {
            const Node& item = member->resolved();
            JobOption option = m_data.optionOf(*member);
            if (variables->isMap() && option.kind == JobOption::Kind::None) {
                option = unknownVariable(member->key, "${" + member->key + '}', option.place());
            } else if (!variables->isMap() && item.isMap()) {
                option = containerVariable(item);
            } else if (!variables->isMap()) {
                const std::string name = item.text.substr(0, item.text.find('='));
                const std::size_t found = m_data.file().source().slice(item.valueSpan).find(item.text);
                const std::size_t begin = item.valueSpan.begin + (found != std::string::npos ? found : 0);
                const SourcePlace key{&m_data.file(), {begin, begin + name.size()}};
                const bool dashed =
                    !variables->braced &&
                    m_data.file().source().at(m_data.file().source().skipBlanksBack(member->begin) - 1) == '-';
                const Span entry{dashed ? m_data.file().source().skipBlanksBack(member->begin) - 1 : member->begin,
                                 member->valueSpan.end};
                const Notation notation =
                    found != std::string::npos && member == &item ? Notation::Bare : Notation::Fixed;
                option =
                    name == item.text
                        ? unknownVariable(name, "${" + name + '}', key)
                        : writtenOption(
                              name, item.text.substr(name.size() + 1),
                              {key, {key.span.end + 1, begin + item.text.size()}, entry, notation, variables->braced});
            }
            if (!option.key.empty()) {
                job.put(std::move(option));
            }
        }
    }

    JobOption containerVariable(const Node& item)
    {
        const Node* name = m_data.at(&item, {"name"});
        const Node* value = m_data.at(&item, {"value"});
        if (name == nullptr) {
            return {};
        }
        const SourcePlace key{&m_data.file(), name->valueSpan};
        if (value != nullptr) {
            const std::size_t dash = m_data.file().text().rfind('-', item.begin);
            const bool dashed = item.parent != nullptr && !item.parent->braced && dash != std::string::npos;
            return writtenOption(
                name->text, value->text,
                {key, value->valueSpan, {dashed ? dash : item.begin, item.valueSpan.end}, Notation::Yaml, !dashed});
        }
        for (const auto& [reference, kind] : {std::pair{"secretKeyRef", "Secret"}, {"configMapKeyRef", "ConfigMap"}}) {
            if (const Node* from = m_data.at(&item, {"valueFrom", reference})) {
                for (JobOption& option : dataOf(kind, from->textOf("name")).value_or(std::vector<JobOption>())) {
                    if (option.key == from->textOf("key")) {
                        option.key = name->text;
                        option.sites = {{key}};
                        return option;
                    }
                }
                return unknownVariable(
                    name->text, fmt::format("{} of the {} {}", from->textOf("key"), kind, from->textOf("name")), key);
            }
        }
        return m_data.at(&item, {"valueFrom"}) != nullptr ? unknownVariable(name->text, "valueFrom", key)
                                                          : JobOption{.key = name->text, .sites = {{key}}};
    }

    void readWorkload(const Node& node, std::string workload, int depth)
    {
        workload = node.textOf("kind").empty() ? workload : textAt(m_data, &node, {"metadata", "name"});
        for (const Node* child : m_data.membersOf(&node, depth)) {
            const bool sparkRole = child->key == "driver" || child->key == "executor";
            if (child->key != "containers" && child->key != "initContainers" && !sparkRole) {
                readWorkload(child->resolved(), workload, depth + 1);
                continue;
            }
            for (const Node* container : sparkRole ? std::vector{child} : m_data.membersOf(child)) {
                readContainer(container->resolved(),
                              workload + '/' +
                                  (sparkRole ? child->key : std::string(container->resolved().textOf("name"))));
            }
        }
    }

    void readContainer(const Node& container, const std::string& name)
    {
        Job& job = start(name, container);
        for (const Node* source : m_data.membersOf(m_data.at(&container, {"envFrom"}))) {
            const Node* secret = m_data.at(source, {"secretRef"});
            auto options = dataOf(secret != nullptr ? "Secret" : "ConfigMap",
                                  textAt(m_data, source, {secret != nullptr ? "secretRef" : "configMapRef", "name"}));
            job.openEnded = job.openEnded || !options;
            for (JobOption& option : options.value_or(std::vector<JobOption>())) {
                option.key.insert(0, source->textOf("prefix"));
                job.put(std::move(option));
            }
        }
        putVariables(m_data.at(&container, {"env"}), job);
    }

    /// From this file or one beside it; nothing for an object that is not there.
    std::optional<std::vector<JobOption>> dataOf(std::string_view kind, std::string_view name)
    {
        for (std::size_t index = 0; index < m_files.size() || readNeighbours(); ++index) {
            const DataFile& data = m_files[index];
            for (const Node* document : data.documents()) {
                if (document->textOf("kind") == kind && textAt(data, document, {"metadata", "name"}) == name) {
                    return dataOf(data, *document);
                }
            }
        }
        return std::nullopt;
    }

    static std::vector<JobOption> dataOf(const DataFile& data, const Node& object)
    {
        const bool secret = object.textOf("kind") == "Secret";
        std::vector<JobOption> options = data.optionsOf(data.at(&object, {"data"}));
        for (JobOption& option : options) {
            const auto decoded =
                secret && option.isKnown() ? base64Decode(replaceAll(option.text, "\n", "")) : option.text;
            if (!decoded || validUtf8Length(*decoded) != decoded->size()) {
                option = unknownVariable(option.key, "data that is not base64 text", option.place());
            } else if (secret) {
                option.text = *decoded;
                option.sites = {{option.place(), option.sites.front().value}};
                option.literal = {};
            }
        }
        std::ranges::move(data.optionsOf(data.at(&object, {"stringData"})), std::back_inserter(options));
        for (JobOption& option : options) {
            option.secret = secret && option.isKnown() && !isKnownPlainKey(option.key);
        }
        return options;
    }

    /// Whether there were more files to read.
    bool readNeighbours()
    {
        const std::vector<std::string> folders = m_repository.foldersAround(m_data.file());
        if (folders.empty() || std::exchange(m_neighboursRead, true)) {
            return false;
        }
        for (const QString& name :
             QDir(QString::fromStdString(folders.front())).entryList({"*.yaml", "*.yml"}, QDir::Files)) {
            const SourceFile* file = m_repository.find(joinPath(folders.front(), name.toStdString()));
            try {
                if (file != nullptr && file != &m_data.file() && contains(file->text(), "apiVersion")) {
                    m_files.emplace_back(*file);
                }
            } catch (const Error& error) {
                logDetail(error.what());
            }
        }
        return m_files.size() > 1;
    }

    Repository& m_repository;
    std::deque<DataFile> m_files;
    const DataFile& m_data;
    bool m_neighboursRead = false;
    std::vector<Job> m_jobs;
};

} // namespace

std::vector<Job> environments(Repository& repository, const SourceFile& file, std::string_view path)
{
    return EnvironmentReader(repository, file).read(path);
}

} // namespace tablewright::readers
