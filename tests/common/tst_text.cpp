// SPDX-License-Identifier: MIT
#include "support/Test.h"

#include "common/Encoding.h"
#include "common/Secret.h"
#include "common/StoreId.h"
#include "common/Text.h"
#include "common/Time.h"
#include "common/Uri.h"

#include <rapidcheck.h>

using namespace tablewright;

class TestText : public QObject {
    Q_OBJECT

private slots:
    void scopesFollowLancesRule()
    {
        QCOMPARE(splitScope("base_0.region").base, 0U);
        QCOMPARE(splitScope("base_007.headers.x").name, "headers.x");
        QCOMPARE(splitScope("base_4294967295.k").base, 4294967295U);
        for (const char* shared : {"base_4294967296.k", "base_1.", "base_.k", "base_+1.k", "base_-1.k", "BASE_1.k"}) {
            QVERIFY2(!splitScope(shared).base, shared);
            QCOMPARE(splitScope(shared).name, shared);
        }
    }

    void equalSecretsShareALabel()
    {
        Masker masker;
        QCOMPARE(masker.show(Value::secret("one")), "secret A");
        QCOMPARE(masker.show(Value::secret("two")), "secret B");
        QCOMPARE(masker.show(Value::secret("one")), "secret A");
        QCOMPARE(masker.show(Value::plain("three")), "three");
        for (int i = 0; i < 24; ++i) {
            masker.show(Value::secret(std::to_string(i)));
        }
        QCOMPARE(masker.show(Value::secret("27th")), "secret AA");
    }

    void controlsCannotReachATerminal()
    {
        QCOMPARE(printable("a\x1b[2J\n\xff\xc2\x9b é"), R"(a\x1b[2J\n\xff\u009b é)");
        QCOMPARE(escapeMarkup("<a href='x'>&"), "&#60;a href=&#39;x&#39;&#62;&#38;");
    }

    void encodingsRoundTrip()
    {
        QVERIFY(rc::check([](const std::string& bytes) {
            RC_ASSERT(percentDecode(percentEncode(bytes, isReservedInUri)) == bytes);
            RC_ASSERT(base64Decode(base64Encode(bytes)).value() == bytes);
            RC_ASSERT(validUtf8Length(printable(bytes)) == printable(bytes).size());
        }));
        QCOMPARE(percentDecode("a+%2541%zz%4"), "a+%41%zz%4");
        QVERIFY(!base64Decode("fake-secret!"));
    }

    void wordsAndNumbers()
    {
        QCOMPARE(counted(1234567, "file"), "1,234,567 files");
        QCOMPARE(listInWords({"a", "b", "c"}), "a, b and c");
        QCOMPARE(listInWords({"a", "b", "c", "d", "e"}, 3), "a, b and 3 more");
        QCOMPARE(editDistance("conect_timeuot", "connect_timeout"), 2U);
    }

    void urisSplitWithoutDecoding()
    {
        const Uri uri = Uri::parse("ABFSS://vault@acme.dfs.core.windows.net/a%20b");
        QCOMPARE(join({uri.scheme, uri.userInfo, uri.host, uri.path}, "|"),
                 "abfss|vault|acme.dfs.core.windows.net|/a%20b");
        QVERIFY(Uri::parse("data/odd://name").isLocal());
        QCOMPARE(joinPath("s3://b/x/", "data/f"), "s3://b/x/data/f");
    }

    void aServersHostIsTheOneThatIsContacted()
    {
        for (const char* url : {"http://first:1#@second", "http://first:1?@second", "http://first:1\\@second",
                                "http://u@second:p@First:1/"}) {
            QCOMPARE(Uri::parse(url).host, "first:1");
            QCOMPARE(Uri::parse(normalisedUrl(url)).host, "first:1");
        }
        QCOMPARE(normalisedUrl("http://first:1#@second"), "http://first:1");
        QCOMPARE(Uri::parse("https://[::1]:9000/a?b").host, "[::1]:9000");
        QCOMPARE(Uri::parse("https://host:port/").host, "");
        QCOMPARE(Uri::parse("az://Lake/a#b").host, "Lake");
    }

    void instantsAreUtc()
    {
        QCOMPARE(parseInstant("2100-01-01T02:00:00.250+02:00"), 4102444800250);
        QCOMPARE(parseInstant("2100-01-01"), 4102444800000);
        QVERIFY(!parseInstant("soon"));
        QCOMPARE(describeInstant(4102444800000), "2100-01-01 00:00 UTC");
        QCOMPARE(describeRelative(0, 2'520'000), "42 minutes ago");
    }
};

TW_TEST(TestText)
#include "tst_text.moc"
