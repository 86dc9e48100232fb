// SPDX-License-Identifier: MIT
#include "wire/Messages.h"

#include <cstring>
#include <type_traits>

// A message is its fields in order. Both sides run on one machine, so numbers travel as they lie in memory.
namespace tablewright::wire {
namespace {

template <typename Message, typename Plain>
concept Is = std::is_same_v<std::remove_const_t<Message>, Plain>;

void fields(auto& archive, Is<Headers::value_type> auto& header)
{
    archive(header.first, header.second);
}

void fields(auto& archive, Is<Target> auto& t)
{
    archive(t.service, t.endpoint, t.bucket, t.region, t.bucketInHost, t.requesterPays, t.signIn, t.identity, t.secret,
            t.token, t.tenant, t.authority, t.customerKey, t.headers, t.proxy, t.certificates, t.systemCertificates,
            t.verifiesTls, t.timeoutMillis, t.attempts);
}

void fields(auto& archive, Is<Request> auto& r)
{
    archive(r.id, r.verb, r.target, r.path, r.offset, r.length, r.startAfter, r.pageToken, r.deep, r.columns,
            r.firstBatchOnly, r.body);
}

void fields(auto& archive, Is<Failure> auto& f)
{
    archive(f.fault, f.status, f.code, f.message, f.region);
}

void fields(auto& archive, Is<Object> auto& object)
{
    archive(object.name, object.size);
}

void fields(auto& archive, Is<Leaf> auto& leaf)
{
    archive(leaf.column, leaf.cells, leaf.text);
}

void fields(auto& archive, Is<Reply> auto& r)
{
    archive(r.id, r.last, r.failure, r.millis, r.bytes, r.offset, r.size, r.objects, r.folders, r.pageToken, r.leaves);
}

template <typename T>
concept Sequence = requires(T items)
{
    items.data();
};

template <typename T>
concept Bulk = Sequence<T> && std::is_trivially_copyable_v<typename T::value_type>;

class Encoder {
public:
    void operator()(const auto&... values) { (put(values), ...); }
    std::string take() { return std::move(m_frame); }

private:
    template <typename T>
    void put(const T& value)
    {
        if constexpr (std::is_scalar_v<T>) {
            m_frame.append(reinterpret_cast<const char*>(&value), sizeof(T));
        } else if constexpr (Bulk<T>) {
            put(static_cast<std::uint32_t>(value.size()));
            m_frame.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof(typename T::value_type));
        } else if constexpr (Sequence<T>) {
            put(static_cast<std::uint32_t>(value.size()));
            for (const auto& item : value) {
                put(item);
            }
        } else {
            fields(*this, value);
        }
    }

    std::string m_frame;
};

class Decoder {
public:
    explicit Decoder(std::string_view frame) : m_rest(frame) {}

    void operator()(auto&... values) { (get(values), ...); }
    bool atEnd() const { return m_rest.empty(); }

private:
    std::string_view take(std::size_t size)
    {
        if (size > m_rest.size()) {
            throw Broken("a message is cut short");
        }
        const std::string_view taken = m_rest.substr(0, size);
        m_rest.remove_prefix(size);
        return taken;
    }

    template <typename Number>
    Number number()
    {
        Number value{};
        std::memcpy(&value, take(sizeof(Number)).data(), sizeof(Number));
        return value;
    }

    template <typename T>
    T choice(T last)
    {
        const auto value = number<std::uint8_t>();
        if (value > static_cast<std::uint8_t>(last)) {
            throw Broken("a message holds an unknown choice");
        }
        return static_cast<T>(value);
    }

    template <typename T>
    void get(T& value)
    {
        if constexpr (std::is_same_v<T, bool>) {
            value = choice(true);
        } else if constexpr (std::is_enum_v<T>) {
            value = choice(T::Last);
        } else if constexpr (std::is_scalar_v<T>) {
            value = number<T>();
        } else if constexpr (Bulk<T>) {
            const std::size_t count = number<std::uint32_t>();
            const std::string_view bytes = take(count * sizeof(typename T::value_type));
            value.resize(count);
            bytes.copy(reinterpret_cast<char*>(value.data()), bytes.size());
        } else if constexpr (Sequence<T>) {
            for (auto count = number<std::uint32_t>(); count > 0; --count) {
                get(value.emplace_back());
            }
        } else {
            fields(*this, value);
        }
    }

    std::string_view m_rest;
};

std::string encodeMessage(const auto& message)
{
    Encoder encoder;
    encoder(message);
    return encoder.take();
}

template <typename Message>
Message decodeMessage(std::string_view frame)
{
    Message message;
    Decoder decoder(frame);
    decoder(message);
    if (!decoder.atEnd()) {
        throw Broken("a message is followed by stray bytes");
    }
    return message;
}

void checkCells(const Leaf& leaf)
{
    std::uint64_t total = 0;
    for (const Leaf::Cell& cell : leaf.cells) {
        total += cell.size < 0 ? 0 : cell.size;
    }
    if (total != leaf.text.size()) {
        throw Broken("a column's cells do not add up to its text");
    }
}

} // namespace

std::string encode(const Target& target)
{
    return encodeMessage(target);
}

std::string encode(const Request& request)
{
    return encodeMessage(request);
}

std::string encode(const Reply& reply)
{
    return encodeMessage(reply);
}

Request decodeRequest(std::string_view frame)
{
    return decodeMessage<Request>(frame);
}

Reply decodeReply(std::string_view frame)
{
    auto reply = decodeMessage<Reply>(frame);
    for (const Leaf& leaf : reply.leaves) {
        checkCells(leaf);
    }
    return reply;
}

} // namespace tablewright::wire
