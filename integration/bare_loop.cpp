// The yardstick for replay: one blocking write and one blocking read a step, and nothing else.
// Usage: bare_loop PORT STEPS. It prints the seconds that the steps took.

#include <array>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <unistd.h>

int main(int argc, char** argv) {
  if (argc != 3) return EXIT_FAILURE;
  const sockaddr_in server{
      AF_INET, htons(std::strtol(argv[1], nullptr, 10)), {htonl(INADDR_LOOPBACK)}};
  const int peer = socket(AF_INET, SOCK_STREAM, 0);
  const int yes = 1;
  setsockopt(peer, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  if (connect(peer, reinterpret_cast<const sockaddr*>(&server), sizeof server) != 0)
    return EXIT_FAILURE;

  constexpr std::string_view request = "PING\r\n";
  std::array<char, 64> reply{};
  const auto start = std::chrono::steady_clock::now();
  for (long steps = std::strtol(argv[2], nullptr, 10); steps > 0; --steps) {
    if (write(peer, request.data(), request.size()) <= 0 ||
        read(peer, reply.data(), reply.size()) <= 0)
      return EXIT_FAILURE;
  }
  std::printf("%f\n",
              std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
}
