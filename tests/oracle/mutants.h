#pragma once

#include <optional>
#include <string>

#include "mutation/study.h"

namespace sogtest::oracle {

/// The suite that `generate` would write.
Suite tour_of(const std::shared_ptr<const Model>& model, PlanOptions options = {});

/// A DOT automaton with random edges, whose labels come from the list.
std::string random_automaton(std::uint64_t seed, std::size_t states, std::size_t edges,
                             const std::vector<std::string>& labels, bool has_final_states = false);
/// A deterministic Mealy machine in DOT, with two inputs and two outputs.
std::string random_mealy_machine(std::uint64_t seed, std::size_t states);

/// The length of a shortest word that just one of the automata accepts.
std::optional<std::size_t> shortest_telling_word(const Model& first, const Model& second);

/// The number of lines and silences after which the system can first show what the model forbids.
/// Labels are `?a`, `!x`, `a/x`, `tau` or calls. Both must have few states.
std::optional<std::size_t> shortest_telling_trace(const Model& system, const Model& model);

/// Whether `replay` fails against `play` of the system, in memory.
bool fails_against(const Suite& suite, const std::shared_ptr<const Model>& system,
                   std::uint64_t seed);

}  // namespace sogtest::oracle
