#include "pickle.h"

#include "support/error.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>

namespace pitchlens {
namespace {

using Value = Pickle::Value;
using Kind = Value::Kind;

constexpr std::size_t largestPickle = 4 << 20; // bytes; tensors' values are not in it

/// As in Python's pickletools.
enum Opcode : unsigned char {
    Mark = '(',
    EmptyTuple = ')',
    Stop = '.',
    BinFloat = 'G',
    BinInt = 'J',
    BinInt1 = 'K',
    BinInt2 = 'M',
    NoneValue = 'N',
    BinPersId = 'Q',
    Reduce = 'R',
    BinUnicode = 'X',
    EmptyList = ']',
    Append = 'a',
    Build = 'b',
    GlobalName = 'c',
    Appends = 'e',
    BinGet = 'h',
    LongBinGet = 'j',
    BinPut = 'q',
    LongBinPut = 'r',
    SetItem = 's',
    Tuple = 't',
    SetItems = 'u',
    EmptyDict = '}',
    Proto = 0x80,
    NewObject = 0x81,
    Tuple1 = 0x85,
    Tuple2 = 0x86,
    Tuple3 = 0x87,
    NewTrue = 0x88,
    NewFalse = 0x89,
    Long1 = 0x8a,
};

void expectIntact(bool holds) {
    if (!holds)
        throw Error("its list of contents is damaged");
}

class Unpickler {
public:
    Unpickler(std::string_view bytes, std::deque<Value>& values) : m_rest(bytes), m_values(values) {}

    const Value* run() {
        for (auto opcode = readUnsigned(1); opcode != Stop; opcode = readUnsigned(1))
            if (!pushPlain(opcode))
                combine(opcode);
        return &top();
    }

private:
    std::string_view read(std::size_t size) {
        expectIntact(size <= m_rest.size());
        const std::string_view bytes = m_rest.substr(0, size);
        m_rest.remove_prefix(size);
        return bytes;
    }

    std::uint64_t readUnsigned(std::size_t size, std::endian order = std::endian::little) {
        const std::string_view bytes = read(size);
        std::uint64_t value = 0;
        for (std::size_t index = 0; index < size; ++index)
            value = value << 8 |
                    static_cast<unsigned char>(bytes[order == std::endian::big ? index : size - 1 - index]);
        return value;
    }

    double readSigned(std::size_t size) {
        const std::string_view bytes = read(size);
        double value = !bytes.empty() && static_cast<signed char>(bytes.back()) < 0 ? -1 : 0;
        for (std::size_t index = size; index-- > 0;)
            value = value * 256 + static_cast<unsigned char>(bytes[index]);
        return value;
    }

    std::string_view readTwoLines() {
        const std::string_view lines = read(m_rest.find('\n', m_rest.find('\n') + 1));
        read(1);
        return lines;
    }

    void push(Value value) { m_stack.push_back(&m_values.emplace_back(std::move(value))); }

    Value& top() {
        expectIntact(!m_stack.empty());
        return *m_stack.back();
    }

    std::vector<const Value*> pop(std::size_t count) {
        expectIntact(count <= m_stack.size());
        std::vector<const Value*> popped(m_stack.end() - count, m_stack.end());
        m_stack.resize(m_stack.size() - count);
        return popped;
    }

    std::vector<const Value*> popToMark() {
        expectIntact(!m_marks.empty() && m_marks.back() <= m_stack.size());
        const std::size_t count = m_stack.size() - m_marks.back();
        m_marks.pop_back();
        return pop(count);
    }

    /// False for an opcode that does more than push a new value.
    bool pushPlain(std::uint64_t opcode) {
        const auto pushed = [this](Value value) {
            push(std::move(value));
            return true;
        };
        const auto number = [&](double value) { return pushed({Kind::Number, value}); };
        switch (opcode) {
        case NoneValue:
            return pushed({});
        case NewTrue:
            return number(1);
        case NewFalse:
            return number(0);
        case BinInt1:
            return number(readUnsigned(1));
        case BinInt2:
            return number(readUnsigned(2));
        case BinInt:
            return number(readSigned(4));
        case Long1:
            return number(readSigned(readUnsigned(1)));
        case BinFloat:
            return number(std::bit_cast<double>(readUnsigned(8, std::endian::big)));
        case BinUnicode:
            return pushed({.kind = Kind::Text, .text = read(readUnsigned(4))});
        case GlobalName:
            return pushed({.kind = Kind::Global, .text = readTwoLines()});
        case EmptyTuple:
        case EmptyList:
            return pushed({Kind::Sequence});
        case EmptyDict:
            return pushed({Kind::Mapping});
        default:
            return false;
        }
    }

    void combine(std::uint64_t opcode) {
        switch (opcode) {
        case Proto:
            read(1);
            break;
        case Mark:
            m_marks.push_back(m_stack.size());
            break;
        case Tuple:
            push({.kind = Kind::Sequence, .items = popToMark()});
            break;
        case Tuple1:
        case Tuple2:
        case Tuple3:
            push({.kind = Kind::Sequence, .items = pop(opcode - Tuple1 + 1)});
            break;
        case BinPersId:
            push({.kind = Kind::PersistentId, .items = pop(1)});
            break;
        case Reduce:
        case NewObject: {
            const auto parts = pop(2);
            push({.kind = Kind::Call, .text = parts[0]->text, .items = {parts[1]}});
            break;
        }
        case Build:
            pop(1);
            break; // an object's state, which nothing here needs
        case Append:
        case Appends:
            for (const Value* item : opcode == Append ? pop(1) : popToMark())
                top().items.push_back(item);
            break;
        case SetItem:
        case SetItems: {
            const auto parts = opcode == SetItem ? pop(2) : popToMark();
            for (std::size_t index = 1; index < parts.size(); index += 2)
                top().entries.emplace_back(parts[index - 1], parts[index]);
            break;
        }
        case BinPut:
        case LongBinPut:
            m_memo[readUnsigned(opcode == BinPut ? 1 : 4)] = &top();
            break;
        case BinGet:
        case LongBinGet: {
            const auto found = m_memo.find(readUnsigned(opcode == BinGet ? 1 : 4));
            expectIntact(found != m_memo.end());
            m_stack.push_back(found->second);
            break;
        }
        default:
            throw Error(
                fmt::format("its list of contents has the pickle code {:#04x}, which is not read", opcode));
        }
    }

    std::string_view m_rest;
    std::deque<Value>& m_values;
    std::vector<Value*> m_stack;
    std::vector<std::size_t> m_marks;
    std::map<std::uint64_t, Value*> m_memo;
};

} // namespace

const Value* Value::find(std::string_view key) const {
    const auto found =
        std::ranges::find_if(entries, [key](const auto& entry) { return entry.first->text == key; });
    return found == entries.end() ? nullptr : found->second;
}

const Value& Value::operator[](std::size_t index) const {
    expectIntact(index < items.size());
    return *items[index];
}

std::int64_t Value::count() const {
    expectIntact(kind == Kind::Number && number >= 0 && number <= 0x1p40 && number == std::floor(number));
    return static_cast<std::int64_t>(number);
}

Pickle::Pickle(std::string_view bytes) {
    if (bytes.size() > largestPickle)
        throw Error(
            fmt::format("its list of contents is larger than the limit of {} MiB", largestPickle >> 20));
    m_root = Unpickler(bytes, m_values).run();
}

} // namespace pitchlens
