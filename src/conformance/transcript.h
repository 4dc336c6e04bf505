#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "conformance/link.h"

namespace sogtest {

/// The last events of a test. Recording one allocates nothing once the ring is warm.
class Transcript {
 public:
  enum class Kind : std::uint8_t { sent, sent_bytes, received, closed, silence };

  explicit Transcript(const Bindings& bindings) : bindings_(&bindings) {}

  void clear() { count_ = 0; }
  void add(Kind kind, Channel channel = 0, std::string_view text = {});

  std::vector<std::string> recent() const;
  std::size_t earlier() const { return count_ - std::min(count_, events_.size()); }
  /// " on NAME" if there are several connections.
  std::string on(Channel channel) const;

 private:
  struct Event {
    Kind kind;
    Channel channel;
    std::string text;
  };

  const Bindings* bindings_;
  std::array<Event, 20> events_{};
  std::size_t count_ = 0;
};

}  // namespace sogtest
