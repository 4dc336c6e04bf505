#pragma once

#include "mutation/product.h"
#include "suite/unset_values.h"

namespace sogtest::mutation {

/// The product without the moves that use a variable before the trace has given it a value.
std::unique_ptr<Product> runnable_product(std::unique_ptr<Product> inner, const ValueFlow& flow,
                                          const Model& model, const Alphabet& alphabet);

}  // namespace sogtest::mutation
