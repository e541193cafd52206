#pragma once

#include <cstdint>
#include <deque>
#include <string_view>
#include <vector>

namespace pitchlens {

/// A Python pickle as torch.save writes it (protocol 2), read as inert data: a call is recorded, never made.
/// It holds views of the bytes, which must outlive it.
class Pickle {
public:
    struct Value {
        enum class Kind { None, Number, Text, Sequence, Mapping, Global, Call, PersistentId };

        Kind kind = Kind::None;
        double number = 0;     ///< also of a flag
        std::string_view text; ///< for a global, or a call of one: "MODULE\nNAME"

        /// Of a sequence. A call has one, its arguments, and a persistent id too. They may form cycles.
        std::vector<const Value*> items;
        std::vector<std::pair<const Value*, const Value*>> entries; ///< of a mapping, or of what a call made

        /// The entry with that text as its key, or null.
        const Value* find(std::string_view key) const;

        // These throw Error if the value has no such part.
        const Value& operator[](std::size_t index) const;
        std::int64_t count() const; ///< a whole number from 0 to 2⁴⁰
    };

    /// Throws Error.
    explicit Pickle(std::string_view bytes);
    Pickle(const Pickle&) = delete;

    const Value& root() const { return *m_root; }

private:
    std::deque<Value> m_values;
    const Value* m_root;
};

} // namespace pitchlens
