// The Titan side of the port in Lines.ttcn.

#ifndef LinePort_HH
#define LinePort_HH

#include <string>

#include "Lines.hh"

namespace Lines {

class LinePort : public LinePort_BASE {
 public:
  explicit LinePort(const char* name = nullptr) : LinePort_BASE(name) {}

 protected:
  void outgoing_send(const Connect& request) override;
  void outgoing_send(const UNIVERSAL_CHARSTRING& line) override;
  void outgoing_send(const OCTETSTRING& bytes) override;
  void outgoing_send(const HangUp& request) override;
  void user_unmap(const char* /*system_port*/) override { disconnect(); }

 private:
  void Handle_Fd_Event_Readable(int descriptor) override;
  void deliver(std::string line);
  void disconnect();

  int socket_ = -1;
  OCTETSTRING line_ending_;
  std::string unfinished_;
};

}  // namespace Lines

#endif
