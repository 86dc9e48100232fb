// SPDX-License-Identifier: MIT
// Keys that never reach the file system, and values that reach it as other text than was meant.
#include "common/Text.h"
#include "engines/hadoop/HadoopKeys.h"
#include "engines/hadoop/JavaClasses.h"
#include "engines/hadoop/SignIn.h"
#include "options/Pasting.h"
#include "rules/Remedies.h"
#include "rules/hadoop/HadoopRules.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

/// Looking for the nearest name is the one slow step, and no real file has more unknown keys than this.
constexpr std::size_t mostHadoopNamesMatched = 50;

bool isWritten(const Resolution& resolution, std::string_view name)
{
    return std::ranges::any_of(resolution.flatMap(),
                               [name](const Assignment* key) { return hadoopName(key->name) == name; });
}

/// The name of a real setting at the end of a key, where what stands before it was meant to be spark.hadoop.
std::optional<std::string> nameBehindWrongPrefix(std::string_view written, const Uri& store)
{
    const std::string_view name = hadoopName(written);
    const std::size_t start = name.find(".fs.");
    const std::string_view prefix = name.substr(0, start + 1);
    const bool isSlip =
        prefix == "spark." || prefix == "hadoop." || editDistance(toLower(prefix), sparkHadoopPrefix) < 3;
    std::string meant =
        start == std::string_view::npos ? "fs." + std::string(name) : std::string(name.substr(start + 1));
    return (isSlip || start == std::string_view::npos) && HadoopKey::parse(meant, store).isKnown
               ? std::optional(std::move(meant))
               : std::nullopt;
}

/// The whole Hadoop name that a key which is not read was meant to have.
std::optional<MeantKey> meantName(const HadoopSettings& settings, const Assignment& key)
{
    if (std::optional<std::string> name = nameBehindWrongPrefix(key.name, settings.uri)) {
        return MeantKey{std::move(*name), true};
    }
    std::vector<std::string_view> mainNames;
    for (const KeySpec* spec : keysOf(settings.engine, settings.store.provider)) {
        mainNames.emplace_back(spec->name);
    }
    HadoopKey parsed = HadoopKey::parse(key.name, settings.uri);
    const std::vector<std::string_view> labels = split(parsed.name, '.');
    if (labels.size() > 2 && labels[0] == "fs" && (labels[1] == "s3" || labels[1] == "s3n" || labels[1] == "abfs")) {
        // These schemes have keys of their own only in vendors' file systems, so only the main ones are guessed at.
        const std::string rest = parsed.name.substr(labels[1].size() + 4);
        parsed = HadoopKey::parse((labels[1] == "abfs" ? "fs.azure." : "fs.s3a.") + rest, settings.uri);
        const std::optional<MeantKey> meant =
            parsed.isKnown ? MeantKey{parsed.name} : meantHadoopKey(parsed.name, mainNames);
        const bool isMain = meant && std::ranges::count(mainNames, meant->name) > 0;
        return isMain && settings.store.modelled ? std::optional(MeantKey{parsed.spelledAs(meant->name)})
                                                 : std::nullopt;
    }
    if (const std::string withBucket = "fs.s3a." + settings.uri.host + '.'; parsed.name.starts_with(withBucket)) {
        const std::string meant = "fs.s3a.bucket." + parsed.name.substr(std::string_view("fs.s3a.").size());
        if (HadoopKey::parse(meant, settings.uri).isKnown) {
            return MeantKey{meant, true};
        }
    }
    std::optional<MeantKey> meant = toLower(parsed.name).starts_with("fs") || parsed.provider != Provider::Unknown
                                        ? meantHadoopKey(parsed.name, mainNames)
                                        : std::nullopt;
    if (meant) {
        meant->name = parsed.spelledAs(meant->name);
    }
    return meant;
}

void checkHadoopNames(const RuleContext& context, std::vector<Finding>& findings)
{
    const HadoopSettings settings = hadoopSettingsOf(context);
    Assignments unknown;
    std::size_t matched = 0;
    for (const Assignment* key : context.resolution.flatMap()) {
        const HadoopKey parsed = HadoopKey::parse(key->name, settings.uri);
        const bool isSparksOwn = parsed.name.starts_with("spark") && !contains(parsed.name, ".fs.");
        if (parsed.isKnown || isSparksOwn || parsed.name.ends_with(".impl")) {
            continue;
        }
        const std::optional<MeantKey> meant =
            ++matched <= mostHadoopNamesMatched ? meantName(settings, *key) : std::nullopt;
        if (!meant || isWritten(context.resolution, meant->name)) {
            unknown.push_back(parsed.provider == Provider::Unknown ? nullptr : key);
            continue;
        }
        // Where one key has its prefix, as in a spark-defaults.conf, the rest do not show theirs.
        const bool lostPrefix =
            !toLower(hadoopName(key->name)).starts_with("fs") && parsed.provider == Provider::Unknown;
        const std::string spelled =
            lostPrefix ? std::string(sparkHadoopPrefix) + meant->name : spelledLike(*key, meant->name);
        reportOnStore(
            context, findings, {key},
            {Severity::Warning, fmt::format("{} is not read; did you mean {}?", key->key, spelled),
             fmt::format("Hadoop looks its settings up by their exact names, so {} has no effect. The nearest "
                         "name that it reads is {}.",
                         key->key, spelled)},
            meant->certain && isInFlatMap(*key) && !lostPrefix ? fixOfEdits({KeyEdit::rename(key->key, spelled)})
                                                               : std::nullopt);
    }
    std::erase(unknown, nullptr);
    if (!unknown.empty()) {
        reportOnStore(
            context, findings, unknown,
            {Severity::Note,
             fmt::format("Apache Hadoop does not read {}",
                         unknown.size() == 1 ? named(unknown) : counted(unknown.size(), "key")),
             fmt::format("No release of its file systems that tablewright knows reads {}. A vendor's build may, "
                         "and that was not checked.",
                         named(unknown))});
    }
}

void checkAccountHosts(const RuleContext& context, std::vector<Finding>& findings)
{
    const HadoopSettings settings = hadoopSettingsOf(context);
    const auto accountOf = [](std::string_view host) { return toLower(host.substr(0, host.find('.'))); };
    if (settings.store.provider != Provider::Azure || !settings.store.modelled) {
        return;
    }
    for (const Assignment* key : context.resolution.flatMap()) {
        HadoopKey parsed = HadoopKey::parse(key->name, settings.uri);
        const bool isNearMiss = parsed.provider == Provider::Azure && parsed.isKnown && parsed.container.empty() &&
                                !parsed.isFor(settings.uri) &&
                                accountOf(parsed.qualifier) == accountOf(settings.uri.host);
        // The key of the blob host is the one that wasbs:// reads, so it is a mistake only where nothing else signs.
        const bool servesWasb = parsed.name == "fs.azure.account.key" && settings.store.connection.credential;
        if (isNearMiss && !servesWasb && !settings.key(parsed.name)) {
            parsed.qualifier = settings.uri.host;
            reportOnStore(context, findings, {key},
                          {Severity::Warning, key->key + " does not name this table's host",
                           fmt::format("ABFS reads a key for one account only if it ends with the whole host of the "
                                       "table's URI. Write it as {}.",
                                       spelledLike(*key, parsed.spelledAs(parsed.name)))});
        }
    }
}

bool isUnusable(const KeySpec& spec, const std::string& expanded)
{
    const bool unknownChoice =
        spec.type == ValueType::Choice && std::ranges::count(spec.allowed, trimmed(expanded)) == 0;
    return unknownChoice || contains(expanded, "${env:") || withoutPastingDamage(expanded) != trimmed(expanded);
}

void checkLookUps(const RuleContext& context, std::vector<Finding>& findings)
{
    const HadoopSettings settings = hadoopSettingsOf(context);
    for (const Setting& setting : settings.store.settings) {
        const Assignment& key = setting.chosen ? *setting.chosen : setting.closest();
        if (!hadoopName(setting.name).starts_with("fs.") || key.source == Source::Environment) {
            continue;
        }
        const std::string& text = key.value.reveal();
        const Expansion expansion = settings.expand(key);
        const std::string& unset = expansion.unsetVariable;
        if (contains(text, "${env:")) {
            std::optional<Fix> fix = replaceValue(key, replaceAll(text, "${env:", "${env."));
            reportOnStore(context, findings, {&key},
                          {Severity::Warning, fmt::format("The variable in {} is not looked up", key.key),
                           fmt::format("Hadoop expands ${{env.NAME}}, with a dot. It leaves ${{env:NAME}} as it is, so "
                                       "that text becomes the value of {}.",
                                       key.key)},
                          std::move(fix));
        } else if (!unset.empty()) {
            reportOnStore(
                context, findings, {&key},
                {Severity::Warning,
                 fmt::format("{} looks up a variable that is not set", key.key),
                 fmt::format("The job's environment has no {}, so Hadoop keeps the look-up as the text of {}. "
                             "Set the variable.",
                             unset, key.key),
                 {unset}});
        } else if (expansion.text != trimmed(text) && isUnusable(*setting.spec, expansion.text)) {
            reportOnStore(
                context, findings, {&key},
                {Severity::Warning, fmt::format("{} looks up text that it cannot use", key.key),
                 fmt::format("Hadoop takes the variable or its default as it is, with any quotes or other "
                             "look-ups in it, and that is no value for {}. Correct the variable or the default.",
                             key.key)});
        }
    }
}

void checkClass(const RuleContext& context, std::vector<Finding>& findings, const Assignment& key,
                const std::string& name, std::string_view use)
{
    const Engine& engine = context.resolution.reader();
    const JavaClass found = JavaClass::named(name, use, engine);
    const std::string advice = found.instead.empty() ? "" : fmt::format(" Use {} instead.", found.instead);
    if (found.standing == JavaClass::Standing::Missing) {
        reportOnStore(context, findings, {&key},
                      {Severity::Error, fmt::format("{} names a class that does not exist", key.key),
                       fmt::format("There is no class {}, so the job fails when it opens the table.{}", name, advice)});
    } else if (found.standing == JavaClass::Standing::OtherVersion) {
        reportOnStore(
            context, findings, {&key},
            {found.failsToLoad(engine) ? Severity::Error : Severity::Note,
             fmt::format("{} names a class that {} lacks", key.key, engine.title()),
             fmt::format("{} comes with another release of Hadoop or of its AWS SDK. With {}, the job fails when "
                         "it opens the table, unless you add that jar.{}",
                         name, engine.title(), advice)});
    } else if (found.standing == JavaClass::Standing::Custom && (use == "s3a" || use == "abfs")) {
        reportOnStore(context, findings, {&key},
                      {Severity::Note, fmt::format("The credential that {} gives is not checked", key.key),
                       fmt::format("tablewright does not know what {} reads or signs with.", name)});
    }
}

void checkClasses(const RuleContext& context, std::vector<Finding>& findings)
{
    const HadoopSettings settings = hadoopSettingsOf(context);
    std::vector<std::pair<std::string, std::string_view>> uses{
        {"fs." + settings.uri.scheme + ".impl", "file-system"},
        {"spark.delta.logStore.class", "log-store"},
        {"spark.delta.logStore." + settings.uri.scheme + ".impl", "log-store"}};
    const std::string_view chooser = hasModelledFileSystem(settings) ? hadoopSignIn(settings).chooser : "";
    if (chooser == s3aProviderList || chooser == s3aRoleProviderList || chooser == abfsTokenProvider) {
        uses.emplace_back(chooser, chooser == abfsTokenProvider ? "abfs" : "s3a");
    }
    for (const auto& [setting, use] : uses) {
        for (const std::string& name : classNamesIn(settings.plainText(setting).value_or(""))) {
            checkClass(context, findings, *settings.key(setting), name, use);
        }
    }
    const std::optional<std::string> provider = settings.plainText(abfsTokenProvider);
    if (provider && hasModelledFileSystem(settings) && hadoopSignIn(settings).choice == "Custom" &&
        JavaClass::named(*provider, "abfs", settings.engine).standing == JavaClass::Standing::Shipped) {
        reportOnStore(
            context, findings, {settings.key(abfsTokenProvider)},
            {Severity::Error, "The table will not open: the Custom auth type names one of Hadoop's own providers",
             fmt::format("Custom takes only a class of your own that implements CustomTokenProviderAdaptee. For {}, "
                         "set the auth type to OAuth.",
                         *provider)});
    }
}

} // namespace

std::vector<Rule> hadoopKeyRules()
{
    return {
        {"hadoop-unknown-key", "note or warning",
         "A Hadoop key that is misspelt or has a wrong prefix, with the one that was meant. It is a note for a key "
         "that "
         "resembles none, which a vendor's build may read.",
         checkHadoopNames, "hadoop"},
        {"hadoop-account-host", "warning",
         "An ABFS key for the table's account that ends with the bare account name, or with its `blob` host where the "
         "URI has `dfs`.",
         checkAccountHosts, "hadoop"},
        {"hadoop-look-up", "warning",
         "A look-up that Hadoop leaves as text: `${env:NAME}` for `${env.NAME}`, or a variable that the job's "
         "environment, where it is given, lacks.",
         checkLookUps, "hadoop"},
        {"hadoop-class", "note or error",
         "A credential provider, file system or log store whose class does not exist, or not in the named version. It "
         "is "
         "a note for a class of your own, and for one of another version while none is named.",
         checkClasses, "hadoop"},
    };
}

} // namespace tablewright
