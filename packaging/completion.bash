# Completion for bash. It reads the program's own help.
_sogtest() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words
  if ((COMP_CWORD == 1)); then
    words=$("$1" --help | sed -n 's/^  \([a-z]\+\) .*/\1/p')
  elif [[ $current == -* ]]; then
    words=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-. \[ \)\?\(--[a-z-]\+\).*/\2/p')
  elif [[ $previous =~ ^--[a-z-]+$ ]]; then
    words=$("$1" "${COMP_WORDS[1]}" --help 2>/dev/null |
      sed -n "s/^  $previous \([a-z0-9-]\+|[a-z0-9|-]\+\).*/\1/p" | tr '|' ' ')
  fi
  COMPREPLY=()
  local word
  while read -r word; do COMPREPLY+=("$word"); done < <(compgen -W "${words:-}" -- "$current")
}
complete -o default -F _sogtest sogtest
