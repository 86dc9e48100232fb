// SPDX-License-Identifier: MIT
#include "probe/RequestFailure.h"

#include "catalog/Secrecy.h"
#include "common/Encoding.h"
#include "common/Text.h"
#include "common/Uri.h"

#include <fmt/core.h>

#include <algorithm>

namespace tablewright {
namespace {

constexpr RequestFailure wrongSecret{ProbeStatus::Denied, "wrong-secret", "the secret is wrong"};
constexpr RequestFailure unknownKey{ProbeStatus::Denied, "unknown-key", "the server does not know the key"};
constexpr RequestFailure expiredToken{ProbeStatus::Denied, "expired-token", "the credential has expired"};
constexpr RequestFailure invalidToken{ProbeStatus::Denied, "invalid-token", "the token is not accepted"};
constexpr RequestFailure noPermission{ProbeStatus::Denied, "no-permission", "reading is not permitted"};
constexpr RequestFailure wrongRegion{ProbeStatus::Denied, "wrong-region", "the bucket is in another region"};
constexpr RequestFailure clockSkew{ProbeStatus::Denied, "clock-skew", "this machine's clock is wrong"};
constexpr RequestFailure noCredential{ProbeStatus::Denied, "no-credential", "no credential could be obtained"};
constexpr RequestFailure noBucket{ProbeStatus::NotFound, "no-bucket", "there is no such bucket or container"};
constexpr RequestFailure noFile{ProbeStatus::NotFound, "no-file", "there is no such file"};

std::optional<RequestFailure> diagnoseByCode(const wire::Failure& failure)
{
    const auto isOneOf = [&](std::initializer_list<std::string_view> codes) {
        return std::ranges::count(codes, failure.code) > 0;
    };
    const std::string message = toLower(failure.message);
    const auto says = [&](std::string_view words) { return contains(message, words); };

    if (isOneOf({"PermanentRedirect", "IllegalLocationConstraintException", "InvalidRegion"}) ||
        (isOneOf({"AuthorizationHeaderMalformed"}) && (says("region") || !failure.region.empty()))) {
        return wrongRegion;
    }
    if (isOneOf({"NoSuchBucket", "ContainerNotFound"})) {
        return noBucket;
    }
    if (isOneOf({"ExpiredToken", "TokenRefreshRequired"}) || says("expired") || says("signed expiry") ||
        says("specified time frame")) {
        return expiredToken;
    }
    // Microsoft's sign-in service answers with numbered errors.
    if (isOneOf({"InvalidAccessKeyId"}) || says("aadsts700016")) {
        return unknownKey;
    }
    if (isOneOf({"InvalidToken", "InvalidTokenId", "InvalidAuthenticationInfo"})) {
        return invalidToken;
    }
    if (isOneOf({"SignatureDoesNotMatch", "AuthenticationFailed"}) || says("failed to authenticate") ||
        says("aadsts7000215")) {
        return wrongSecret;
    }
    return isOneOf({"RequestTimeTooSkewed"}) ? std::optional(clockSkew) : std::nullopt;
}

RequestFailure diagnoseByStatus(const wire::Failure& failure)
{
    switch (failure.status) {
    case 401:
        return failure.code == "NoAuthenticationInformation" ? noPermission : invalidToken;
    case 403:
    case 409: // Azure's answer where an account allows no anonymous access.
        return noPermission;
    case 404:
        return noFile;
    case 407:
        return {ProbeStatus::Unreachable, "proxy-refused", "the proxy wants other credentials"};
    default:
        break;
    }
    if (failure.status / 100 == 3) {
        return failure.region.empty() ? RequestFailure{ProbeStatus::Unreachable, "redirected",
                                                       "the server redirects, which is never followed"}
                                      : wrongRegion;
    }
    return {ProbeStatus::Unreachable, "server-error", "the server does not serve the request"};
}

std::string withoutSecrets(std::string text, const wire::Target& target)
{
    // Hiding a shorter one would garble every word, and show which letters it has.
    constexpr std::size_t shortestSecret = 4;
    const auto password = [](const std::string& url) {
        const std::string user = Uri::parse(url).userInfo;
        return user.substr(user.find(':') + 1);
    };
    std::vector<std::string> secrets{target.secret, target.token, target.customerKey, password(target.proxy),
                                     password(target.endpoint)};
    for (const auto& [name, value] : target.headers) {
        secrets.push_back(value);
        secrets.push_back(value.substr(value.find(' ') + 1));
    }
    if (const std::size_t signature = target.token.find("sig="); signature != std::string::npos) {
        secrets.emplace_back(split(std::string_view(target.token).substr(signature + 4), '&').front());
    }
    for (const std::string& secret : secrets) {
        for (const std::string& form : {secret, percentDecode(secret), percentEncode(secret, isReservedInUri)}) {
            text = form.size() < shortestSecret ? text : replaceAll(text, form, "…");
        }
    }
    return redact(text);
}

std::string onOneShortLine(std::string_view text)
{
    constexpr std::size_t longest = 300;
    const std::string_view line = trimmed(text).substr(0, trimmed(text).find_first_of("\r\n"));
    return line.size() <= longest ? printable(line)
                                  : printable(line.substr(0, validUtf8Length(line.substr(0, longest)))) + "…";
}

} // namespace

RequestFailure explainFailure(const wire::Failure& failure, bool expired)
{
    switch (failure.fault) {
    case wire::Fault::Timeout:
        return {ProbeStatus::Unreachable, "timeout", "no answer came in time"};
    case wire::Fault::Tls:
        return {ProbeStatus::Unreachable, "tls", "no trusted TLS connection could be made"};
    case wire::Fault::NotBuilt:
        return {ProbeStatus::Skipped, "not-built", "this provider cannot be reached"};
    case wire::Fault::Credential:
        return diagnoseByCode(failure).value_or(noCredential);
    case wire::Fault::Answer: {
        const RequestFailure explained = diagnoseByCode(failure).value_or(diagnoseByStatus(failure));
        const bool refusesCredential = explained.status == ProbeStatus::Denied && explained.cause != wrongRegion.cause;
        return expired && refusesCredential ? expiredToken : explained;
    }
    default:
        return {ProbeStatus::Unreachable, "no-connection", "the connection failed"};
    }
}

std::string describeAnswer(const wire::Failure& failure, const wire::Target& target)
{
    std::string answer = failure.message;
    if (failure.status != 0) {
        const bool moved = !failure.region.empty() && failure.region != target.region;
        answer = fmt::format("{}{}{}{}{}", failure.status, failure.code.empty() ? "" : " " + failure.code,
                             moved ? ", region " + failure.region : "", answer.empty() ? "" : ": ", answer);
    }
    return onOneShortLine(withoutSecrets(answer, target));
}

} // namespace tablewright
