#pragma once

#include "support/sorting.h"

// GCC 12 takes the move of a vector that is on the heap for a read past its inner buffer.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wstringop-overread"
#endif
#include <boost/container/small_vector.hpp>
#pragma GCC diagnostic pop

namespace sogtest::mutation {

/// A list that mostly has one item, and then needs no memory of its own.
template <class T>
using Few = boost::container::small_vector<T, 4>;

}  // namespace sogtest::mutation
