// SPDX-License-Identifier: MIT
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// What the program asks of its worker, tablewright-io, and what it gets back. Every request stands alone, so a worker
// can be killed at any moment and another started in its place.
namespace tablewright::wire {

/// The worker's first frame. The number changes whenever a message does.
constexpr std::string_view greeting = "tablewright-io 2";
/// How many requests a worker serves at a time.
constexpr std::size_t parallelRequests = 64;

enum class Service : std::uint8_t { Disk, S3, Azure, Gcs, Http, Last = Http };

enum class SignIn : std::uint8_t {
    Anonymous,
    KeyPair,          ///< identity, secret, and perhaps a token.
    AccountKey,       ///< identity and secret.
    Sas,              ///< token.
    BearerToken,      ///< token.
    ClientSecret,     ///< identity, secret, tenant and authority.
    WorkloadIdentity, ///< identity, tenant and authority, with the federated token.
    ServiceAccount,   ///< The key's JSON as the secret.
    CommandLine,      ///< The Azure CLI's sign-in.
    Host,             ///< This host's own identity; identity may pick one of several.
    Last = Host
};

using Headers = std::vector<std::pair<std::string, std::string>>;

/// Where requests go, how they travel and what signs them.
struct Target {
    Service service = Service::Disk;
    std::string endpoint; ///< Empty for S3's or Google's own.
    std::string bucket;
    std::string region; ///< Empty to ask AWS for it.
    bool bucketInHost = false;
    bool requesterPays = false;

    SignIn signIn = SignIn::Anonymous;
    std::string identity;
    std::string secret;
    std::string token;
    std::string tenant;
    std::string authority;
    std::string customerKey; ///< Base64; for objects that are encrypted with the customer's own key.
    Headers headers;

    std::string proxy;
    std::string certificates; ///< PEM text of more roots to trust.
    bool systemCertificates = true;
    bool verifiesTls = true;
    std::uint64_t timeoutMillis = 15'000; ///< The longest silence, and the time after which nothing is tried again.
    std::uint32_t attempts = 4;
};

enum class Verb : std::uint8_t {
    List,    ///< One page of the names that start with `path`, down to the next slash.
    Read,    ///< `length` bytes from `offset`, or as many as there are.
    Parquet, ///< Some columns of a file, in several replies.
    Call,    ///< An HTTP request: a POST where it has a body, else a GET.
    Last = Call
};

struct Request {
    std::uint32_t id = 0;
    Verb verb = Verb::Read;
    Target target;
    std::string path;
    std::uint64_t offset = 0;
    std::uint64_t length = 0; ///< Also the size of a page, and a Parquet file's size where it is known.
    std::string startAfter;   ///< A hint; a service may list from the start all the same.
    std::string pageToken;
    bool deep = false;                ///< List past slashes too.
    std::vector<std::string> columns; ///< Dotted paths; a list or a map stands for its leaves.
    bool firstBatchOnly = false;
    std::string body;
};

enum class Fault : std::uint8_t {
    None,
    Answer,     ///< The server answered with an error.
    Connection, ///< No connection, or one that was cut.
    Timeout,
    Tls,
    Credential, ///< The credential could not be made or was not issued.
    Damaged,    ///< Not readable as Parquet.
    NotBuilt,   ///< The worker was built without the library for this.
    Last = NotBuilt
};

struct Failure {
    Fault fault = Fault::None;
    std::uint32_t status = 0; ///< HTTP's.
    std::string code;         ///< The service's own: "NoSuchBucket".
    std::string message;      ///< The library's text, which may hold secrets.
    std::string region;       ///< Where the server says that the bucket is.
};

struct Object {
    std::string name;
    std::uint64_t size = 0;
};

/// The values of one Parquet leaf in a batch of rows, as text. A row has a cell for each element of its list or map.
struct Leaf {
    struct Cell {
        std::uint32_t row;
        std::int32_t size; ///< -1 for a null element.
    };

    std::uint32_t column = 0; ///< The index in the request; a map has two leaves, keys first.
    std::vector<Cell> cells;
    std::string text; ///< The cells' values, end to end.
};

struct Reply {
    std::uint32_t id = 0;
    bool last = true; ///< No more replies to this request follow.
    Failure failure;
    std::uint64_t millis = 0;
    std::string bytes;
    std::uint64_t offset = 0; ///< How many of a Parquet file's rows have been read.
    std::uint64_t size = 0;   ///< Of the whole file: its bytes, or its rows.
    std::vector<Object> objects;
    std::vector<std::string> folders; ///< The names that go on past a slash, each up to and with that slash.
    std::string pageToken;            ///< Empty on the last page.
    std::vector<Leaf> leaves;
};

/// The other side has gone, or has sent something that is not a message.
class Broken : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

std::string encode(const Target& target);
std::string encode(const Request& request);
std::string encode(const Reply& reply);
/// These throw Broken, and allocate no more than a small multiple of the frame's size.
Request decodeRequest(std::string_view frame);
Reply decodeReply(std::string_view frame);

} // namespace tablewright::wire
