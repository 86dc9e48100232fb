// SPDX-License-Identifier: MIT
#pragma once

#include "mock/MockStorage.h"
#include "support/Test.h"

#include <QNetworkAccessManager>
#include <QProcess>

// Real servers on loopback, from .test-tools, with credentials that are made up.
namespace tablewright::test {

std::string toolPath(std::string_view relative);
bool hasLiveTools();

/// A private certificate authority, and a certificate from it for 127.0.0.1.
class PrivateAuthority : public Scratch {
public:
    PrivateAuthority();

    std::string root() const { return path("root.pem"); }
    std::string certificate() const { return path("certs/public.crt"); }
    std::string key() const { return path("certs/private.key"); }
};

/// Runs for as long as it lives. The constructors of its kinds start it, and their first upload waits for it.
class LiveServer {
public:
    virtual ~LiveServer();

    const std::string& url() const { return m_url; }

protected:
    explicit LiveServer(bool secure);

    void start(const std::string& program, const std::vector<std::string>& arguments, const Options& environment);
    /// Creates the buckets and uploads the objects. Throws Error.
    void upload(const MockStorage& storage, const std::function<QNetworkRequest(const std::string& path)>& sign);

    Scratch m_folder;
    int m_port;

private:
    std::string m_url;
    QProcess m_process;
    QNetworkAccessManager m_network;
};

class Minio : public LiveServer {
public:
    /// Its secret is made from `key`.
    explicit Minio(std::string key, const PrivateAuthority* authority = nullptr);

    void put(const MockStorage& storage);
    Options options(const std::string& scope = {}) const;

private:
    std::string m_key;
};

/// Puts HTTPS in front of a mock.
class TlsFront : public LiveServer {
public:
    TlsFront(const MockServer& server, const PrivateAuthority& authority);
};

/// Serves the accounts "one" and "two".
class Azurite : public LiveServer {
public:
    explicit Azurite(const PrivateAuthority* authority = nullptr);

    void put(const std::string& account, const MockStorage& storage);
    /// The endpoint and the account's name.
    Options address(const std::string& account, const std::string& scope = {}) const;
    Options options(const std::string& account, const std::string& scope = {}) const;
    static std::string sas(const std::string& account, const std::string& permissions,
                           const std::string& expiry = "2099-01-01");
};

} // namespace tablewright::test
