// SPDX-License-Identifier: MIT
#include "Servers.h"

#include "common/Encoding.h"
#include "common/Text.h"
#include "common/Uri.h"
#include "storage/Worker.h"

#include <QFileInfo>
#include <QMessageAuthenticationCode>
#include <QNetworkProxy>
#include <QNetworkReply>
#include <QSslConfiguration>
#include <fmt/core.h>

#include <set>

namespace tablewright::test {
namespace {

constexpr int patienceMillis = 180'000;

std::string mac(const std::string& key, const std::string& text)
{
    return QMessageAuthenticationCode::hash(QByteArray::fromStdString(text), QByteArray::fromStdString(key),
                                            QCryptographicHash::Sha256)
        .toStdString();
}

std::string hexOf(const std::string& bytes)
{
    return QByteArray::fromStdString(bytes).toHex().toStdString();
}

std::string secretOf(const std::string& name)
{
    return "made-up-secret-of-" + name;
}

QNetworkRequest requestTo(const std::string& url, const Options& headers)
{
    QNetworkRequest request(QUrl(QString::fromStdString(url)));
    for (const auto& [name, value] : headers) {
        request.setRawHeader(name.c_str(), value.c_str());
    }
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/octet-stream");
    return request;
}

void runOpenssl(const Scratch& folder, std::string_view words)
{
    const std::vector<std::string_view> arguments = split(words, ' ');
    if (const Finished run =
            runProgram(toolPath("servers/bin/openssl"), {arguments.begin(), arguments.end()}, {folder.path()});
        run.status != 0) {
        throw Error("openssl failed: " + run.err);
    }
}

} // namespace

std::string toolPath(std::string_view relative)
{
    return joinPath(sourcePath(".test-tools"), relative);
}

bool hasLiveTools()
{
    const auto installed = [](const char* name) { return QFileInfo::exists(QString::fromStdString(toolPath(name))); };
    return installed("servers/.specs") && installed("node/.specs") && !findWorker().empty();
}

PrivateAuthority::PrivateAuthority()
{
    write("certs/CAs/.keep", "");
    write("empty.cnf", "");
    const std::string make = "req -config empty.cnf -x509 -newkey rsa:2048 -nodes -days 2 ";
    runOpenssl(*this, make + "-subj /CN=root -addext basicConstraints=critical,CA:true -keyout root.key -out root.pem");
    runOpenssl(*this, make + "-subj /CN=server -addext subjectAltName=IP:127.0.0.1 -CA root.pem -CAkey root.key "
                             "-keyout certs/private.key -out certs/public.crt");
}

LiveServer::LiveServer(bool secure)
    : m_port(LoopbackPort().number()), m_url(fmt::format("{}://127.0.0.1:{}", secure ? "https" : "http", m_port))
{
    m_network.setProxy(QNetworkProxy::NoProxy);
}

LiveServer::~LiveServer()
{
    m_process.kill();
    m_process.waitForFinished();
}

void LiveServer::start(const std::string& program, const std::vector<std::string>& arguments,
                       const Options& environment)
{
    QProcessEnvironment variables;
    variables.insert("HOME", QString::fromStdString(m_folder.path()));
    for (const auto& [name, value] : environment) {
        variables.insert(name.c_str(), value.c_str());
    }
    QStringList words;
    std::ranges::transform(arguments, std::back_inserter(words), QString::fromStdString);
    m_process.setProcessEnvironment(variables);
    m_process.setProcessChannelMode(QProcess::MergedChannels);
    m_process.setStandardOutputFile(QString::fromStdString(m_folder.path("log")));
    m_process.start(QString::fromStdString(program), words);
}

void LiveServer::upload(const MockStorage& storage, const std::function<QNetworkRequest(const std::string&)>& sign)
{
    // Returns how many failed.
    const auto putAll = [&](const Options& objects) {
        std::vector<std::unique_ptr<QNetworkReply>> replies;
        for (const auto& [path, content] : objects) {
            replies.emplace_back(m_network.put(sign(path), QByteArray::fromStdString(content)))->ignoreSslErrors();
        }
        if (!QTest::qWaitFor([&] { return std::ranges::all_of(replies, &QNetworkReply::isFinished); },
                             patienceMillis)) {
            throw Error(m_url + " does not answer");
        }
        return std::ranges::count_if(replies, [](const auto& reply) {
            return reply->error() != QNetworkReply::NoError && reply->error() != QNetworkReply::ContentConflictError;
        });
    };
    Options buckets;
    for (const auto& [path, content] : storage.objects) {
        buckets[path.substr(0, path.find('/'))];
    }
    const QDeadlineTimer deadline(patienceMillis);
    while (putAll(buckets) > 0) {
        if (deadline.hasExpired() || m_process.waitForFinished(200) || m_process.state() == QProcess::NotRunning) {
            throw Error(m_url + " did not start: " + contentOf(m_folder.path("log")));
        }
    }
    if (putAll(storage.objects) > 0) {
        throw Error(m_url + " refused an upload");
    }
}

Minio::Minio(std::string key, const PrivateAuthority* authority)
    : LiveServer(authority != nullptr), m_key(std::move(key))
{
    start(toolPath("servers/bin/minio"),
          {"server", "--quiet", "--certs-dir", authority != nullptr ? authority->path("certs") : m_folder.path("certs"),
           "--address", Uri::parse(url()).host, m_folder.path("data")},
          {{"MINIO_ROOT_USER", m_key},
           {"MINIO_ROOT_PASSWORD", secretOf(m_key)},
           {"MINIO_UPDATE", "off"},
           {"MINIO_BROWSER", "off"}});
}

void Minio::put(const MockStorage& storage)
{
    upload(storage, [this](const std::string& path) {
        const std::string now = QDateTime::currentDateTimeUtc().toString("yyyyMMddTHHmmssZ").toStdString();
        const std::string scope = now.substr(0, 8) + "/us-east-1/s3/aws4_request";
        const std::string names = "host;x-amz-content-sha256;x-amz-date";
        const std::string canonical = fmt::format(
            "PUT\n/{}\n\nhost:{}\nx-amz-content-sha256:UNSIGNED-PAYLOAD\nx-amz-date:{}\n\n{}\nUNSIGNED-PAYLOAD", path,
            Uri::parse(url()).host, now, names);
        std::string key = "AWS4" + secretOf(m_key);
        for (const std::string_view part : split(scope, '/')) {
            key = mac(key, std::string(part));
        }
        const std::string digest = QCryptographicHash::hash(canonical, QCryptographicHash::Sha256).toStdString();
        const std::string signature = mac(key, join({"AWS4-HMAC-SHA256", now, scope, hexOf(digest)}, "\n"));
        return requestTo(
            joinPath(url(), path),
            {{"x-amz-content-sha256", "UNSIGNED-PAYLOAD"},
             {"x-amz-date", now},
             {"authorization", fmt::format("AWS4-HMAC-SHA256 Credential={}/{}, SignedHeaders={}, Signature={}", m_key,
                                           scope, names, hexOf(signature))}});
    });
}

Options Minio::options(const std::string& scope) const
{
    return {{scope + "aws_endpoint", url()},
            {scope + "aws_region", "us-east-1"},
            {scope + "aws_access_key_id", m_key},
            {scope + "aws_secret_access_key", secretOf(m_key)}};
}

TlsFront::TlsFront(const MockServer& server, const PrivateAuthority& authority) : LiveServer(true)
{
    start(toolPath("servers/bin/node"),
          {sourcePath("tests/live/tls_front.js"), std::to_string(m_port), std::to_string(server.number()),
           authority.certificate(), authority.key()},
          {});
    const QString log = QString::fromStdString(m_folder.path("log"));
    if (!QTest::qWaitFor([&] { return QFileInfo(log).size() > 0; }, patienceMillis)) {
        throw Error(url() + " did not start");
    }
}

Azurite::Azurite(const PrivateAuthority* authority) : LiveServer(authority != nullptr)
{
    std::vector<std::string> arguments{toolPath("node/node_modules/.bin/azurite-blob"),
                                       "--blobHost=127.0.0.1",
                                       fmt::format("--blobPort={}", m_port),
                                       "--inMemoryPersistence",
                                       "--disableTelemetry",
                                       "--skipApiVersionCheck",
                                       "--silent"};
    if (authority != nullptr) {
        arguments.insert(arguments.end(),
                         {"--cert", authority->certificate(), "--key", authority->key(), "--oauth", "basic"});
    }
    start(toolPath("servers/bin/node"), arguments,
          {{"AZURITE_ACCOUNTS",
            fmt::format("one:{};two:{}", base64Encode(secretOf("one")), base64Encode(secretOf("two")))}});
}

void Azurite::put(const std::string& account, const MockStorage& storage)
{
    upload(storage, [&](const std::string& path) {
        const std::string query = sas(account, "rwlc") + (contains(path, "/") ? "" : "&restype=container");
        return requestTo(fmt::format("{}/{}/{}?{}", url(), account, path, query), {{"x-ms-blob-type", "BlockBlob"}});
    });
}

Options Azurite::address(const std::string& account, const std::string& scope) const
{
    return {{scope + "azure_storage_endpoint", joinPath(url(), account)},
            {scope + "azure_storage_account_name", account}};
}

Options Azurite::options(const std::string& account, const std::string& scope) const
{
    Options options = address(account, scope);
    options[scope + "azure_storage_account_key"] = base64Encode(secretOf(account));
    return options;
}

std::string Azurite::sas(const std::string& account, const std::string& permissions, const std::string& expiry)
{
    const std::string end = expiry + "T00:00:00Z";
    const std::string signature =
        mac(secretOf(account), join({account, permissions, "b", "sco", "", end, "", "", "2019-12-12", ""}, "\n"));
    return fmt::format("sv=2019-12-12&ss=b&srt=sco&sp={}&se={}&sig={}", permissions, end,
                       percentEncode(base64Encode(signature), isReservedInUri));
}

} // namespace tablewright::test
