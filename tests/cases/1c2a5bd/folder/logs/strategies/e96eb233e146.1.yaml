# Short prompts keep the records small.
layout:
  system: "{{ policy }} {{ role_policy }} {{ notes }}"
  user: "{{ transcript }} {{ memory }} {{ analysis }} {{ prompt }} {{ targets }} <say></say>"
