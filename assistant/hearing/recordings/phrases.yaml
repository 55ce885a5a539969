# What an audition listens for: the bundled commands, among rivals that sound like them.
language: en
intents:
  command:
    data:
      - sentences:
          - "hunger check [for {name}]"
          - "(how hungry is | status for) {name}"
          - "(undo | redo | repeat) that"
          - "[forced] rouse for {name} [with two dice] [rolled {number}]"
          - "roll {number} dice [for {name}] [difficulty {number}]"
          - "(willpower reroll | mend | remorse) for {name}"
          - "{name} (slakes {number} | feeds | takes a stain)"
          - "{name} takes {number} (superficial | aggravated)"
          - "set {name} hunger to {number}"
lists:
  name:
    values: [debs, jordan, rayne, marcus, elena]
  number:
    range: { from: 0, to: 12 }
