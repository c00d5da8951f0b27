"""Mock game masters for the Werewolf contest."""
