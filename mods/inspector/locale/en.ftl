limit = Inspector's limit: { $limit }
closed = The inspector closed the line: a beam went past { $limit }.
