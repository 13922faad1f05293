<notes><note by="me">one</note></notes>
