#include "explore/values.h"

#include <algorithm>

#include <boost/crc.hpp>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace sogtest::exploration {
namespace {

using Json = nlohmann::json;

std::string reworded_text(std::string_view text, const Values::Rewording& rewording) {
  std::string result;
  for (const auto* at = text.begin(); at != text.end();) {
    const auto* const word = std::find_if(at, text.end(), is_word_character);
    const auto* const end = std::find_if_not(word, text.end(), is_word_character);
    result.append(at, word).append(rewording({word, end}));
    at = end;
  }
  return result;
}

Json reworded_tree(const Json& value, const Values::Rewording& rewording) {
  if (value.is_string()) return reworded_text(value.get_ref<const std::string&>(), rewording);
  if (!value.is_structured()) return value;
  Json result(value.type());
  for (auto member = value.begin(); member != value.end(); ++member) {
    Json& slot =
        value.is_array() ? result.emplace_back() : result[reworded_text(member.key(), rewording)];
    slot = reworded_tree(*member, rewording);
  }
  return result;
}

}  // namespace

ValueId Values::intern(std::string json) {
  const auto [entry, is_new] =
      ids_.try_emplace(std::move(json), static_cast<ValueId>(texts_.size()));
  if (is_new) {
    texts_.add(&entry->first);
    bytes_ += entry->first.capacity() + bytes_per_entry;
  }
  return entry->second;
}

ValueId Values::intern_string(std::string_view text) {
  return intern(Json(text).dump());
}

std::string Values::string(ValueId value) const {
  return Json::parse(json(value)).get<std::string>();
}

ValueId Values::reworded(ValueId value, const Rewording& rewording) {
  return intern(reworded_tree(Json::parse(json(value)), rewording).dump());
}

std::string digest_of(std::string_view text) {
  constexpr std::uint64_t ecma_182 = 0x42F0E1EBA9EA3693;
  return fmt::format("{:016x}",
                     boost::crc<64, ecma_182, 0, 0, false, false>(text.data(), text.size()));
}

}  // namespace sogtest::exploration
