version: v2
modules:
  - path: proto
  # protovalidate's own file, which `make gen` prints from its Go package.
  - path: .cache/proto
lint:
  use:
    - STANDARD
    - COMMENT_ENUM
    - COMMENT_MESSAGE
    - COMMENT_RPC
    - COMMENT_SERVICE
  # The five evaluators share one request and one response, and AskStream shares Ask's request.
  except:
    - RPC_REQUEST_RESPONSE_UNIQUE
    - RPC_REQUEST_STANDARD_NAME
    - RPC_RESPONSE_STANDARD_NAME
  ignore:
    - .cache/proto
breaking:
  use:
    - FILE
  ignore:
    - .cache/proto
