// SPDX-License-Identifier: MIT
#include "catalog/KeyCatalog.h"

#include "common/Uri.h"

#include <algorithm>
#include <array>

namespace tablewright {
namespace {

struct ProviderFacts {
    std::string_view name;
    std::string_view title;
    std::string_view clientPrefix;
};

constexpr std::array<ProviderFacts, 10> providerFacts{{
    {"local", "Local", ""},
    {"s3", "S3", "aws_"},
    {"azure", "Azure", "azure_"},
    {"gcs", "GCS", "google_"},
    {"oss", "OSS", ""},
    {"cos", "COS", ""},
    {"tos", "TOS", ""},
    {"huggingface", "Hugging Face", ""},
    {"goosefs", "GooseFS", ""},
    {"unknown", "Unknown", ""},
}};

struct SchemeFacts {
    std::string_view scheme;
    Provider provider;
};

constexpr std::array<SchemeFacts, 25> schemeFacts{{
    {"", Provider::Local},
    {"file", Provider::Local},
    {"file-object-store", Provider::Local},
    {"file+uring", Provider::Local},
    {"dbfs", Provider::Local},
    {"memory", Provider::Local},
    {"shared-memory", Provider::Local},
    {"s3", Provider::S3},
    {"s3+ddb", Provider::S3},
    {"s3a", Provider::S3},
    {"s3n", Provider::S3},
    {"az", Provider::Azure},
    {"abfss", Provider::Azure},
    {"abfs", Provider::Azure},
    {"adl", Provider::Azure},
    {"azure", Provider::Azure},
    {"wasb", Provider::Azure},
    {"wasbs", Provider::Azure},
    {"gs", Provider::Gcs},
    {"oss", Provider::Oss},
    {"cos", Provider::Cos},
    {"tos", Provider::Tos},
    {"hf", Provider::HuggingFace},
    {"goosefs", Provider::GooseFs},
    {"https", Provider::Unknown},
}};

const ProviderFacts& factsOf(Provider provider)
{
    return providerFacts.at(static_cast<std::size_t>(provider));
}

} // namespace

Provider providerOf(std::string_view uri)
{
    const auto facts = std::ranges::find(schemeFacts, Uri::parse(uri).scheme, &SchemeFacts::scheme);
    return facts == schemeFacts.end() ? Provider::Unknown : facts->provider;
}

std::string_view providerName(Provider provider)
{
    return factsOf(provider).name;
}

std::string_view providerTitle(Provider provider)
{
    return factsOf(provider).title;
}

const std::vector<Provider>& keyedProviders()
{
    static const std::vector providers{Provider::S3,  Provider::Azure, Provider::Gcs,         Provider::Oss,
                                       Provider::Cos, Provider::Tos,   Provider::HuggingFace, Provider::GooseFs};
    return providers;
}

std::string providerSpelling(const KeySpec& spec, Provider provider)
{
    return spec.client && spec.prefixed ? std::string(factsOf(provider).clientPrefix) + spec.name : spec.name;
}

} // namespace tablewright
