#include "LinePort.hh"

#include <array>
#include <chrono>
#include <thread>

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

namespace Lines {
namespace {

/// A longer line is delivered in pieces, which no test expects.
constexpr std::size_t max_line_bytes = std::size_t{1} << 20U;

int try_to_connect(const char* host, int port) {
  addrinfo wanted{};
  wanted.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (getaddrinfo(host, std::to_string(port).c_str(), &wanted, &found) != 0) return -1;
  int connected = -1;
  for (const addrinfo* at = found; at != nullptr && connected < 0; at = at->ai_next) {
    connected = socket(at->ai_family, at->ai_socktype, at->ai_protocol);
    if (connect(connected, at->ai_addr, at->ai_addrlen) == 0) break;
    close(connected);
    connected = -1;
  }
  freeaddrinfo(found);
  return connected;
}

}  // namespace

void LinePort::outgoing_send(const Connect& request) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::duration<double>(double{request.patience()});
  while ((socket_ = try_to_connect(request.host(), request.portNumber())) < 0) {
    if (Clock::now() >= deadline) {
      TTCN_error("cannot connect to %s, port %d", static_cast<const char*>(request.host()),
                 static_cast<int>(request.portNumber()));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  const int on = 1;
  setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
  line_ending_ = request.lineEnding();
  Handler_Add_Fd_Read(socket_);
}

void LinePort::outgoing_send(const UNIVERSAL_CHARSTRING& line) {
  outgoing_send(unichar2oct(line) + line_ending_);
}

/// Bytes that cannot be delivered are lost; reading then tells why.
void LinePort::outgoing_send(const OCTETSTRING& bytes) {
  if (socket_ < 0) {
    incoming_message(Closed(NULL_VALUE));
  } else {
    ::send(socket_, static_cast<const unsigned char*>(bytes), bytes.lengthof(), MSG_NOSIGNAL);
  }
}

void LinePort::outgoing_send(const HangUp& /*request*/) {
  if (socket_ >= 0) shutdown(socket_, SHUT_WR);
}

void LinePort::Handle_Fd_Event_Readable(int descriptor) {
  std::array<char, 16384> block{};
  const ssize_t count = read(descriptor, block.data(), block.size());
  for (ssize_t i = 0; i < count; ++i) {
    if (block[i] != '\n') unfinished_ += block[i];
    if (block[i] != '\n' && unfinished_.size() <= max_line_bytes + 1) continue;
    deliver(unfinished_);
    unfinished_.clear();
  }
  if (count > 0) return;
  if (!unfinished_.empty()) deliver(unfinished_);
  disconnect();
  incoming_message(Closed(NULL_VALUE));
}

void LinePort::deliver(std::string line) {
  if (!line.empty() && line.back() == '\r') line.pop_back();
  // Bytes that are not UTF-8 make a line that no test expects, and must not end the run.
  TTCN_EncDec::set_error_behavior(TTCN_EncDec::ET_DEC_UCSTR, TTCN_EncDec::EB_IGNORE);
  TTCN_EncDec::clear_error();
  UNIVERSAL_CHARSTRING text;
  text.decode_utf8(static_cast<int>(line.size()),
                   reinterpret_cast<const unsigned char*>(line.data()));
  if (TTCN_EncDec::get_last_error_type() != TTCN_EncDec::ET_NONE) text = text + "\n(not UTF-8)";
  incoming_message(text);
}

void LinePort::disconnect() {
  if (socket_ < 0) return;
  Handler_Remove_Fd_Read(socket_);
  close(socket_);
  socket_ = -1;
  unfinished_.clear();
}

}  // namespace Lines
