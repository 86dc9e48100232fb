// SPDX-License-Identifier: MIT
#include "common/Text.h"
#include "mock/MockStorage.h"
#include "storage/RemoteStore.h"
#include "support/Test.h"
#include "wire/Frames.h"

#include <rapidcheck.h>

#include <sys/socket.h>
#include <sys/stat.h>

#include <future>

using namespace tablewright;
using namespace tablewright::test;

namespace {

constexpr std::uint64_t anySize = UINT32_MAX;

std::string namesIn(Store& store, const Listing& listing)
{
    Progress progress;
    std::vector<std::string> names;
    const auto collect = [&](std::string_view name, std::uint64_t /*size*/) {
        names.emplace_back(name);
        return true;
    };
    store.list(listing, collect, progress);
    std::ranges::sort(names);
    return join(names, " ");
}

std::string patterned(std::size_t size)
{
    std::string bytes(size, '\0');
    for (std::size_t index = 0; index < size; index += 1021) {
        bytes[index] = static_cast<char>(index % 251);
    }
    return bytes;
}

RemoteStore bucketAt(const LoopbackPort& server, std::uint64_t timeout = 30'000)
{
    const wire::Target target{.service = wire::Service::S3,
                              .endpoint = server.url(),
                              .bucket = "lake",
                              .region = "us-east-1",
                              .timeoutMillis = timeout};
    const auto raise = [](const Origin& file, const wire::Failure& failure) {
        throw Error(file, failure.fault == wire::Fault::Timeout ? "time-out" : "failure " + failure.code);
    };
    return {{"s3://lake/t", "t", target, raise}, Worker::Identity::Hidden};
}

/// Stands in for the worker for as long as it lives.
class FakeWorker {
public:
    explicit FakeWorker(const std::string& script)
    {
        const std::string path = m_scratch.write("worker", "#!/bin/sh\n" + script);
        ::chmod(path.c_str(), S_IRWXU);
        qputenv("TABLEWRIGHT_IO", path.c_str());
    }
    ~FakeWorker() { qputenv("TABLEWRIGHT_IO", m_real); }

private:
    QByteArray m_real = qgetenv("TABLEWRIGHT_IO");
    Scratch m_scratch;
};

} // namespace

class StoresTest : public QObject {
    Q_OBJECT

    Progress m_progress;

    std::string errorOfAsking(Worker::Identity identity = Worker::Identity::Hidden)
    {
        return errorOf([&] { Worker(identity).ask({}, {"subject"}, m_progress); });
    }

private slots:
    void readsSmallAndLargeFilesOnDisk()
    {
        const Scratch scratch;
        const auto store = localStore(scratch.path());
        for (const std::size_t size : {0, 1, 65535, 65536, 300'000}) {
            scratch.write("a/file", patterned(size));
            QVERIFY(store->read("a/file", anySize, m_progress)->view == patterned(size));
        }
        QVERIFY(!store->read("a/other", anySize, m_progress));
        QCOMPARE(namesIn(*store, {"a"}), "file");
        QCOMPARE(namesIn(*store, {"b"}), "");
        TW_CONTAINS(errorOf([&] { store->read("a/file", 1024, m_progress); }), "a/file: is larger than the limit of 1");
    }

    void refusesAPipeOrAFolderInAFilesPlace()
    {
        const Scratch scratch;
        scratch.write("folder/file", "");
        QCOMPARE(::mkfifo(scratch.path("pipe").c_str(), S_IRWXU), 0);
        const auto store = localStore(scratch.path());
        TW_CONTAINS(errorOf([&] { store->read("pipe", anySize, m_progress); }), "pipe: cannot be read");
        TW_CONTAINS(errorOf([&] { store->read("folder", anySize, m_progress); }), "folder: cannot be read");
    }

    void readsBuiltInFiles()
    {
        const auto store = localStore(":/demo/events");
        QCOMPARE(namesIn(*store, {"_refs/tags"}), "production.json q3-close.json");
        TW_CONTAINS(store->read("_refs/tags/production.json", anySize, m_progress)->view, "version");
        QVERIFY(!store->read("_refs/tags/none.json", anySize, m_progress));
    }

    void messagesSurviveTheWireAndCutOnesAreRefused()
    {
        QVERIFY(rc::check([](const std::string& text, const std::vector<std::string>& columns, std::uint64_t number) {
            const wire::Request request{
                .target = {.secret = text, .headers = {{text, "v"}}}, .offset = number, .columns = columns};
            const std::string frame = wire::encode(request);
            const wire::Request decoded = wire::decodeRequest(frame);
            RC_ASSERT(decoded.target.secret == text && decoded.target.headers == request.target.headers);
            RC_ASSERT(decoded.offset == number && decoded.columns == columns);
            RC_ASSERT_THROWS_AS(wire::decodeRequest(frame.substr(0, number % frame.size())), wire::Broken);
        }));
        QVERIFY_THROWS_EXCEPTION(wire::Broken,
                                 wire::decodeReply(wire::encode(wire::Reply{.leaves = {{0, {{0, 9}}, "short"}}})));
    }

    void refusesAnOversizedFrameUnread()
    {
        std::array<int, 2> ends{};
        QCOMPARE(::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), 0);
        const Descriptor ours(ends[0]);
        const Descriptor theirs(ends[1]);
        QCOMPARE(::send(theirs.number(), "\xff\xff\xff\xff", 4, 0), 4);
        std::string frame;
        QVERIFY_THROWS_EXCEPTION(wire::Broken, wire::receiveFrame(ours.number(), frame));
        QVERIFY(frame.empty());
    }

    void aDeadOrForeignWorkerIsAnError()
    {
        {
            const FakeWorker dying("exit 3");
            QCOMPARE(errorOfAsking(), "subject: the worker tablewright-io failed: it has ended with status 3");
        }
        const FakeWorker older(R"(printf '\003\000\000\000old' >&0; read -r line)");
        TW_CONTAINS(errorOfAsking(), "another version");
        qputenv("TABLEWRIGHT_IO", "/nonexistent");
        TW_CONTAINS(errorOfAsking(), "not installed. Run scripts/run");
    }

    void theWorkerSeesTheHostsIdentityOnlyOnRequest()
    {
        const Scratch scratch;
        const FakeWorker recording("export -p >" + scratch.path("seen"));
        const auto names = {"AWS_SECRET_ACCESS_KEY", "AWS_ENDPOINT_URL", "https_proxy"};
        for (const char* name : names) {
            qputenv(name, "from-the-host");
        }
        errorOfAsking();
        const std::string hidden = contentOf(scratch.path("seen"));
        errorOfAsking(Worker::Identity::Shared);
        const std::string shared = contentOf(scratch.path("seen"));
        std::ranges::for_each(names, qunsetenv);

        QVERIFY(!contains(hidden, "from-the-host"));
        TW_CONTAINS(hidden, "AWS_EC2_METADATA_DISABLED");
        TW_CONTAINS(shared, "AWS_SECRET_ACCESS_KEY=");
        QVERIFY(!contains(shared, "AWS_ENDPOINT_URL=") && !contains(shared, "https_proxy"));
    }

    void followsPagesAndJoinsRanges()
    {
        TW_NEEDS(!findWorker().empty(), "the worker");
        const std::string large = patterned(9'000'000);
        const MockServer server(
            MockStorage{{{"lake/t/d/a", large}, {"lake/t/d/b", ""}, {"lake/t/d/c ü+", "x"}, {"lake/t/d/e/f", "y"}}, 2}
                .s3());
        RemoteStore store = bucketAt(server);
        QCOMPARE(namesIn(store, {"d"}), "a b c ü+");
        QCOMPARE(server.requests().size(), 2U);
        QVERIFY(store.read("d/a", anySize, m_progress)->view == large);
        QCOMPARE(server.requests().size(), 5U);
        QVERIFY(store.read("d/b", anySize, m_progress)->view.empty());
        QVERIFY(store.read("d/c ü+", anySize, m_progress)->view == "x");
        QVERIFY(!store.read("d/none", anySize, m_progress));
        TW_CONTAINS(errorOf([&] { store.read("d/a", 5'000'000, m_progress); }), "larger than the limit");
    }

    void listsFoldersWithoutWhatLiesInThem()
    {
        TW_NEEDS(!findWorker().empty(), "the worker");
        const MockServer server(
            MockStorage{{{"lake/t/a/1", ""}, {"lake/t/a/2", ""}, {"lake/t/b", ""}, {"lake/t/c d/e/f", "x"}}, 2}.s3());
        RemoteStore store = bucketAt(server);
        const std::vector<Subfolder> folders = store.subfolders(m_progress);
        QCOMPARE(folders.size(), 2U);
        QCOMPARE(folders[0].name + '|' + folders[1].name, "a|c d");
        QCOMPARE(server.requests().size(), 2U);
        QCOMPARE(store.within("c d")->location(), "s3://lake/t/c d");
        QVERIFY(store.within("c d")->read("e/f", anySize, m_progress)->view == "x");
    }

    void whatWasExpectedIsAskedForOnce()
    {
        TW_NEEDS(!findWorker().empty(), "the worker");
        const MockServer server(MockStorage{{{"lake/t/d/a", "content"}}}.s3());
        RemoteStore store = bucketAt(server);
        const auto ahead = store.expect({.listings = {{"d"}}, .files = {"d/a"}}, m_progress);
        QTRY_COMPARE(server.requests().size(), 2U);
        QVERIFY(store.read("d/a", anySize, m_progress)->view == "content");
        store.list(
            {"d"}, [](std::string_view /*name*/, std::uint64_t /*size*/) { return true; }, m_progress);
        QCOMPARE(server.requests().size(), 2U);
    }

    void threadsShareAWorkerAndOneCancelsAlone()
    {
        TW_NEEDS(!findWorker().empty(), "the worker");
        MockStorage lake;
        for (int number = 0; number < 20; ++number) {
            lake.objects["lake/t/" + std::to_string(number)] = patterned(number * std::size_t{5000});
        }
        const MockServer server([serve = lake.s3()](const MockRequest& request) {
            return request.path.ends_with("silent") ? MockReply{.delivery = MockReply::Delivery::Never}
                                                    : serve(request);
        });
        RemoteStore store = bucketAt(server, 3'600'000);
        const auto waitFor = [&](Progress& progress) {
            return std::async(std::launch::async, [&] { return errorOf([&] { store.read("silent", 1, progress); }); });
        };
        std::array<Progress, 2> waiting;
        auto first = waitFor(waiting[0]);
        auto second = waitFor(waiting[1]);
        std::vector<std::future<bool>> reads(lake.objects.size());
        for (std::size_t number = 0; number < reads.size(); ++number) {
            reads[number] = std::async(std::launch::async, [&, number] {
                return store.read(std::to_string(number), anySize, m_progress)->view == patterned(number * 5000);
            });
        }
        waiting[0].cancel();
        const std::string firstEnd = first.get();
        const bool allRead = std::ranges::all_of(reads, [](std::future<bool>& read) { return read.get(); });
        waiting[1].cancel();
        QVERIFY(allRead);
        QCOMPARE(firstEnd + ", " + second.get(), "cancelled, cancelled");
    }

    void refusesAListingThatNeverEnds()
    {
        TW_NEEDS(!findWorker().empty(), "the worker");
        const MockServer server([](const MockRequest& /*request*/) {
            return MockReply{200, "<ListBucketResult><Name>lake</Name><NextContinuationToken>again"
                                  "</NextContinuationToken></ListBucketResult>"};
        });
        RemoteStore store = bucketAt(server);
        TW_CONTAINS(errorOf([&] { namesIn(store, {"d"}); }), "repeats a page");
    }

    void retriesA503AndACutConnectionButNotForEver()
    {
        TW_NEEDS(!findWorker().empty(), "the worker");
        const MockServer::Handler working = MockStorage{{{"lake/t/a", "content"}}}.s3();
        MockServer server([&, made = 0](const MockRequest& request) mutable {
            MockReply reply = ++made == 1 ? s3Error(503, "SlowDown") : working(request);
            reply.delivery = made == 2 ? MockReply::Delivery::CutMidway : MockReply::Delivery::Whole;
            return reply;
        });
        RemoteStore store = bucketAt(server);
        QVERIFY(store.read("a", anySize, m_progress)->view == "content");
        QCOMPARE(server.requests().size(), 3U);

        server.setHandler([](const MockRequest& /*request*/) { return s3Error(503, "SlowDown"); });
        QCOMPARE(errorOf([&] { store.read("a", anySize, m_progress); }), "s3://lake/t/a: failure SlowDown");
        QCOMPARE(server.requests().size(), 7U);
    }

    void aSilentServerTimesOutOrIsCancelled()
    {
        TW_NEEDS(!findWorker().empty(), "the worker");
        MockServer server(
            [](const MockRequest& /*request*/) { return MockReply{.delivery = MockReply::Delivery::Never}; });
        QCOMPARE(errorOf([&] { bucketAt(server, 1000).read("a", anySize, m_progress); }), "s3://lake/t/a: time-out");

        RemoteStore store = bucketAt(server, 3'600'000);
        Progress progress;
        server.setHandler([&](const MockRequest& /*request*/) {
            progress.cancel();
            return MockReply{.delivery = MockReply::Delivery::Never};
        });
        QVERIFY_THROWS_EXCEPTION(Cancelled, store.read("a", anySize, progress));

        // The next call starts another worker, here from another thread.
        server.setHandler(MockStorage{{{"lake/t/a", "content"}}}.s3());
        QVERIFY(std::async([&] { return store.read("a", anySize, m_progress); }).get()->view == "content");
    }
};

TW_TEST(StoresTest)
#include "tst_stores.moc"
