// SPDX-License-Identifier: MIT
#include "jobs/code/Leads.h"

#include "common/Text.h"
#include "jobs/Clients.h"

#include <algorithm>

namespace tablewright::code {
namespace {

/// A chain of functions that each call the one before is followed this far, however the file orders them.
constexpr int mostLeadRounds = 16;

bool isDefinition(const Term& term)
{
    return term.kind == Term::Kind::Function || term.kind == Term::Kind::Class;
}

bool isNaming(const Term& term)
{
    if (term.kind != Term::Kind::Assign || term[0].kind != Term::Kind::Name) {
        return false;
    }
    const Term& value = term[1];
    return isDefinition(value) || value.is(Term::Lazy) ||
           (value.kind == Term::Kind::Call && value[0].any([](const Term& part) { return part.text == "partial"; }));
}

/// The name that "import lance as ln" or "from deltalake import DeltaTable as Table" gives hides what it stands for.
bool renamesClient(const Term& term)
{
    if (term.kind != Term::Kind::Assign || term[0].kind != Term::Kind::Name) {
        return false;
    }
    const bool isMember = term[1].is(Term::Lazy);
    const Term& module = isMember ? term[1][0] : term[1];
    const std::string& original = isMember ? term[1][1].text : module.text;
    return module.kind == Term::Kind::Import && term[0].text != original && ownsClientCall(original);
}

} // namespace

bool namesClientCall(const Term& term)
{
    if (term.kind != Term::Kind::Name && term.kind != Term::Kind::Member) {
        return false;
    }
    const std::string& name = term.kind == Term::Kind::Name ? term.text : term[1].text;
    // Words such as "create" and "dataset" are everywhere, and count only after what has them: lance.dataset.
    return std::ranges::any_of(ownersOfClientCall(name), [&term](std::string_view owner) {
        const auto mentionsOwner = [owner](const Term& part) { return contains(part.text, owner); };
        return owner.empty() || (term.kind == Term::Kind::Member && term[0].any(mentionsOwner));
    });
}

bool leadsToJob(const Term& term, const Leads& leads)
{
    return leads.contains("") || term.any([&leads](const Term& part) {
        return (part.kind == Term::Kind::Name && leads.contains(part.text)) ||
               (part.kind == Term::Kind::Member && leads.contains(part[1].text)) ||
               (part.kind == Term::Kind::Text && contains(part.text, "--conf") && !contains(part.text, "--config")) ||
               namesClientCall(part);
    });
}

Leads leadsWithin(const SourceFile& file, const Program& program, Leads leads)
{
    if (contains(toLower(file.text()), "spark") || contains(file.text(), "fs.")) {
        leads.insert({"builder", "conf", "hadoopConfiguration", "SparkConf", "SparkContext", "SparkSubmitOperator",
                      "SparkSubmitHook"});
    }
    std::vector<const Term*> namings;
    program.body.any([&](const Term& term) {
        if (renamesClient(term)) {
            leads.insert(term[0].text);
        } else if (isNaming(term)) {
            namings.push_back(&term);
        }
        return false;
    });
    const auto becomesLead = [&leads](const Term* naming) {
        const std::string& name = (*naming)[0].text;
        return leads.contains(name) || (leadsToJob((*naming)[1], leads) && leads.insert(name).second);
    };
    for (int round = 0; round < mostLeadRounds && std::erase_if(namings, becomesLead) > 0; ++round) {
    }
    return leads;
}

std::size_t countLeading(const Program& program, const Leads& leads)
{
    std::size_t count = 0;
    program.body.any([&](const Term& term) {
        count += isDefinition(term) && leadsToJob(term, leads) ? 1 : 0;
        return false;
    });
    return count;
}

} // namespace tablewright::code
