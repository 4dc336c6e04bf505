#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "formats/source.h"

namespace sogtest::mutation {

/// A part of a file in Wodel's notation.
struct Syntax {
  /// Beside each kind are its parts.
  enum class Kind : std::uint8_t {
    file,         ///< Blocks and statements.
    block,        ///< name, perhaps a text, statements.
    binding,      ///< name, statement.
    create,       ///< name, changes.
    select,       ///< one.
    remove,       ///< one, all or path.
    modify,       ///< one or path, changes.
    retarget,     ///< name, one or path, sum.
    one,          ///< name, comparisons.
    other,        ///< name, comparisons.
    all,          ///< name, comparisons.
    comparison,   ///< sum, sign, sum.
    assignment,   ///< path, sum.
    reverse,      ///< path.
    swap,         ///< path, path.
    sum,          ///< Values, with a sign between each two.
    path,         ///< names.
    list,         ///< Numbers or texts.
    random_text,  ///< number, number.
    name,
    sign,
    number,
    text,
    truth,
    null_value,
  };

  Kind kind;
  /// Where it begins in the source; all of it, if it has no parts.
  std::string_view text;
  std::vector<Syntax> parts;
};

/// The result borrows the source. Throws InputError.
Syntax parse_wodel(const Source& source);

}  // namespace sogtest::mutation
