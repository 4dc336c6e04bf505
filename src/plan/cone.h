#pragma once

#include <span>

#include "model/net.h"

namespace sogtest {

/// The part of a net that bears on the goals: the transitions that can help to enable one, directly
/// or through others, and the places that those test. A goal can fire in it exactly if it can in
/// the whole net, and each of its paths is a path of the whole net.
Net cone_of_influence(const Net& net, std::span<const TransitionId> goals);

}  // namespace sogtest
