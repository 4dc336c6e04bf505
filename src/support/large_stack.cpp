#include "support/large_stack.h"

#include <cstring>
#include <future>

#include <fmt/core.h>
#include <pthread.h>

#include "support/errors.h"

namespace sogtest {

void run_on_large_stack(std::size_t bytes, const std::function<void()>& job) {
  using Task = std::packaged_task<void()>;
  Task task(job);
  const auto run = [](void* argument) -> void* {
    (*static_cast<Task*>(argument))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, bytes);
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, run, &task);
  pthread_attr_destroy(&attributes);
  if (error != 0) {
    throw EnvironmentError(fmt::format("cannot start a thread: {}", std::strerror(error)));
  }
  pthread_join(thread, nullptr);
  task.get_future().get();
}

}  // namespace sogtest
