# All that the program and its worker share, so it uses no other subject and no Qt.
tw_subject(wire)
